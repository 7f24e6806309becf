signature VECTOR =
sig
  eqtype 'a vector

  val maxLen : int
  val fromList : 'a list -> 'a vector
  val tabulate : int * (int -> 'a) -> 'a vector
  val length : 'a vector -> int
  val sub : 'a vector * int -> 'a
  val update : 'a vector * int * 'a -> 'a vector
  val concat : 'a vector list -> 'a vector
  val mapi : (int * 'a -> 'b) -> 'a vector -> 'b vector
  val map : ('a -> 'b) -> 'a vector -> 'b vector
  val foldli : (int * 'a * 'b -> 'b) -> 'b -> 'a vector -> 'b
  val foldri : (int * 'a * 'b -> 'b) -> 'b -> 'a vector -> 'b
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a vector -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a vector -> 'b
  val appi : (int * 'a -> unit) -> 'a vector -> unit
  val app : ('a -> unit) -> 'a vector -> unit
  val findi : (int * 'a -> bool) -> 'a vector -> (int * 'a) option
  val find : ('a -> bool) -> 'a vector -> 'a option
  val exists : ('a -> bool) -> 'a vector -> bool
  val all : ('a -> bool) -> 'a vector -> bool
  val collate : ('a * 'a -> order) -> 'a vector * 'a vector -> order
end

structure VectorIndexed : INDEXED =
struct
  type 'a sequence = 'a vector
  type 'a item = 'a
  val length = _prim "VectorLength"
  val at = Unchecked.vectorSub
end

structure Vector : VECTOR =
struct
  type 'a vector = 'a vector

  structure Traversals = TraversalsFn (VectorIndexed)
  open Traversals

  val maxLen = Bounds.maxLen
  val sub = _prim "VectorSub"

  fun fromList list = Table.freeze (Table.fromList list)
  fun tabulate (count, f) = Table.freeze (Table.tabulate (count, f))
  fun concat vectors = Table.join (fn v => (v, 0, length v), vectors)
  fun mapi f v = Table.freeze (Table.generate (length v, fn i => f (i, Unchecked.vectorSub (v, i))))
  fun map f v = mapi (fn (_, x) => f x) v

  fun update (v, i, x) =
    let
      val () = Bounds.checkIndex (length v, i)
      val copy = Table.cloneVector (v, 0, length v)
    in Unchecked.arrayUpdate (copy, i, x); Table.freeze copy end
end

val vector = Vector.fromList
