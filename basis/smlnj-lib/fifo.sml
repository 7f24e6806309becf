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
  (* The front, the back in reverse, and the length. The front is empty only if the back is. *)
  type 'a fifo = 'a list * 'a list * int
  exception Dequeue

  val empty = ([], [], 0)

  fun make ([], back, count) = (rev back, [], count)
    | make queue = queue

  fun enqueue ((front, back, count), x) = make (front, x :: back, Unchecked.next count)

  fun next (x :: front, back, count) = SOME (x, make (front, back, Unchecked.previous count))
    | next ([], _, _) = NONE

  fun peek (x :: _, _, _) = SOME x
    | peek ([], _, _) = NONE

  fun dequeue queue = case next queue of SOME (x, rest) => (rest, x) | NONE => raise Dequeue
  fun head queue = case peek queue of SOME x => x | NONE => raise Dequeue
  fun isEmpty (front, _, _) = null front
  fun length (_, _, count) = count
  fun contents (front, back, _) = front @ rev back
  fun fromList items = (items, [], List.length items)
  fun delete (queue, unwanted) = fromList (List.filter (not o unwanted) (contents queue))
  fun app f queue = List.app f (contents queue)
  fun map f queue = fromList (List.map f (contents queue))
  fun foldl f initial queue = List.foldl f initial (contents queue)
  fun foldr f initial (front, back, _) = List.foldr f (List.foldl f initial back) front
end
