signature ARRAY_SLICE =
sig
  type 'a slice

  val length : 'a slice -> int
  val sub : 'a slice * int -> 'a
  val full : 'a array -> 'a slice
  val slice : 'a array * int * int option -> 'a slice
  val subslice : 'a slice * int * int option -> 'a slice
  val base : 'a slice -> 'a array * int * int
  val vector : 'a slice -> 'a vector
  val isEmpty : 'a slice -> bool
  val getItem : 'a slice -> ('a * 'a slice) option
  val update : 'a slice * int * 'a -> unit
  val copy : {src : 'a slice, dst : 'a array, di : int} -> unit
  val copyVec : {src : 'a VectorSlice.slice, dst : 'a array, di : int} -> unit
  val modifyi : (int * 'a -> 'a) -> 'a slice -> unit
  val modify : ('a -> 'a) -> 'a slice -> unit
  val foldli : (int * 'a * 'b -> 'b) -> 'b -> 'a slice -> 'b
  val foldri : (int * 'a * 'b -> 'b) -> 'b -> 'a slice -> 'b
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a slice -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a slice -> 'b
  val appi : (int * 'a -> unit) -> 'a slice -> unit
  val app : ('a -> unit) -> 'a slice -> unit
  val findi : (int * 'a -> bool) -> 'a slice -> (int * 'a) option
  val find : ('a -> bool) -> 'a slice -> 'a option
  val exists : ('a -> bool) -> 'a slice -> bool
  val all : ('a -> bool) -> 'a slice -> bool
  val collate : ('a * 'a -> order) -> 'a slice * 'a slice -> order
end

structure ArraySlice :> ARRAY_SLICE =
struct
  structure Slice = SliceFn (ArrayIndexed)
  open Slice

  fun set ((whole, start, _) : 'a slice, i, x) = Unchecked.arrayUpdate (whole, Unchecked.add (start, i), x)
  fun update (slice, i, x) = (Bounds.checkIndex (length slice, i); set (slice, i, x))
  fun modifyi f slice = appi (fn (i, x) => set (slice, i, f (i, x))) slice
  fun modify f slice = modifyi (fn (_, x) => f x) slice
  fun vector slice = Table.freeze (Table.cloneArray slice)

  fun copy {src = (whole, start, count), dst, di} =
    (Bounds.checkRange (Array.length dst, di, count); Table.copyArray (whole, start, count, dst, di))

  fun copyVec {src, dst, di} =
    let val (whole, start, count) = VectorSlice.base src
    in Bounds.checkRange (Array.length dst, di, count); Table.copyVector (whole, start, count, dst, di) end
end
