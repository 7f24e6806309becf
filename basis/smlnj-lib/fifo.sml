signature FIFO =
sig
  type 'a fifo
  exception Dequeue

  val empty : 'a fifo
  val isEmpty : 'a fifo -> bool
  val enqueue : 'a fifo * 'a -> 'a fifo
  val dequeue : 'a fifo -> 'a fifo * 'a
  val next : 'a fifo -> ('a * 'a fifo) option
  val delete : 'a fifo * ('a -> bool) -> 'a fifo
  val head : 'a fifo -> 'a
  val peek : 'a fifo -> 'a option
  val length : 'a fifo -> int
  val contents : 'a fifo -> 'a list
  val app : ('a -> unit) -> 'a fifo -> unit
  val map : ('a -> 'b) -> 'a fifo -> 'b fifo
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a fifo -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a fifo -> 'b
end

structure Fifo :> FIFO =
struct
  (* The front, and the back in reverse. The front is empty only if the back is. *)
  type 'a fifo = 'a list * 'a list
  exception Dequeue

  val empty = ([], [])

  fun make ([], back) = (rev back, [])
    | make queue = queue

  fun enqueue ((front, back), x) = make (front, x :: back)

  fun next (x :: front, back) = SOME (x, make (front, back))
    | next ([], _) = NONE

  fun peek (x :: _, _) = SOME x
    | peek ([], _) = NONE

  fun dequeue queue = case next queue of SOME (x, rest) => (rest, x) | NONE => raise Dequeue
  fun head queue = case peek queue of SOME x => x | NONE => raise Dequeue
  fun isEmpty (front, _) = null front
  fun length (front, back) = List.length front + List.length back
  fun contents (front, back) = front @ rev back
  fun delete (queue, unwanted) = (List.filter (not o unwanted) (contents queue), [])
  fun app f queue = List.app f (contents queue)
  fun map f queue = (List.map f (contents queue), [])
  fun foldl f initial queue = List.foldl f initial (contents queue)
  fun foldr f initial (front, back) = List.foldr f (List.foldl f initial back) front
end
