signature QUEUE =
sig
  type 'a queue
  exception Dequeue

  val mkQueue : unit -> 'a queue
  val clear : 'a queue -> unit
  val isEmpty : 'a queue -> bool
  val enqueue : 'a queue * 'a -> unit
  val dequeue : 'a queue -> 'a
  val next : 'a queue -> 'a option
  val delete : 'a queue * ('a -> bool) -> unit
  val head : 'a queue -> 'a
  val peek : 'a queue -> 'a option
  val length : 'a queue -> int
  val contents : 'a queue -> 'a list
  val app : ('a -> unit) -> 'a queue -> unit
  val map : ('a -> 'b) -> 'a queue -> 'b queue
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a queue -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a queue -> 'b
end

structure Queue :> QUEUE =
struct
  type 'a queue = 'a Fifo.fifo ref
  exception Dequeue = Fifo.Dequeue

  fun mkQueue () = ref Fifo.empty
  fun clear queue = queue := Fifo.empty
  fun isEmpty queue = Fifo.isEmpty (!queue)
  fun enqueue (queue, x) = queue := Fifo.enqueue (!queue, x)
  fun next queue = Option.map (fn (x, rest) => (queue := rest; x)) (Fifo.next (!queue))
  fun dequeue queue = case next queue of SOME x => x | NONE => raise Dequeue
  fun delete (queue, unwanted) = queue := Fifo.delete (!queue, unwanted)
  fun head queue = Fifo.head (!queue)
  fun peek queue = Fifo.peek (!queue)
  fun length queue = Fifo.length (!queue)
  fun contents queue = Fifo.contents (!queue)
  fun app f queue = Fifo.app f (!queue)
  fun map f queue = ref (Fifo.map f (!queue))
  fun foldl f initial queue = Fifo.foldl f initial (!queue)
  fun foldr f initial queue = Fifo.foldr f initial (!queue)
end
