signature ARRAY =
sig
  eqtype 'a array
  type 'a vector

  val maxLen : int
  val array : int * 'a -> 'a array
  val fromList : 'a list -> 'a array
  val tabulate : int * (int -> 'a) -> 'a array
  val length : 'a array -> int
  val sub : 'a array * int -> 'a
  val update : 'a array * int * 'a -> unit
  val vector : 'a array -> 'a vector
  val copy : {src : 'a array, dst : 'a array, di : int} -> unit
  val copyVec : {src : 'a vector, dst : 'a array, di : int} -> unit
  val modifyi : (int * 'a -> 'a) -> 'a array -> unit
  val modify : ('a -> 'a) -> 'a array -> unit
  val foldli : (int * 'a * 'b -> 'b) -> 'b -> 'a array -> 'b
  val foldri : (int * 'a * 'b -> 'b) -> 'b -> 'a array -> 'b
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a array -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a array -> 'b
  val appi : (int * 'a -> unit) -> 'a array -> unit
  val app : ('a -> unit) -> 'a array -> unit
  val findi : (int * 'a -> bool) -> 'a array -> (int * 'a) option
  val find : ('a -> bool) -> 'a array -> 'a option
  val exists : ('a -> bool) -> 'a array -> bool
  val all : ('a -> bool) -> 'a array -> bool
  val collate : ('a * 'a -> order) -> 'a array * 'a array -> order
end

structure ArrayIndexed : INDEXED =
struct
  type 'a sequence = 'a array
  type 'a item = 'a
  val length = _prim "ArrayLength"
  val at = Unchecked.arraySub
end

structure Array : ARRAY =
struct
  type 'a array = 'a array
  type 'a vector = 'a vector

  structure Traversals = TraversalsFn (ArrayIndexed)
  open Traversals

  val maxLen = Bounds.maxLen
  val sub = _prim "ArraySub"
  val update = _prim "ArrayUpdate"
  val fromList = Table.fromList
  val tabulate = Table.tabulate

  fun array (count, x) = tabulate (count, fn _ => x)
  fun vector a = Table.freeze (Table.cloneArray (a, 0, length a))

  fun copy {src, dst, di} =
    (Bounds.checkRange (length dst, di, length src); Table.copyArray (src, 0, length src, dst, di))

  fun copyVec {src, dst, di} =
    let val count = _prim "VectorLength" src
    in Bounds.checkRange (length dst, di, count); Table.copyVector (src, 0, count, dst, di) end

  fun modifyi f a = appi (fn (i, x) => Unchecked.arrayUpdate (a, i, f (i, x))) a
  fun modify f a = modifyi (fn (_, x) => f x) a
end
