functor PackedIndexedFn (Packed : PACKED) : INDEXED =
struct
  type 'a sequence = Packed.vector
  type 'a item = Packed.elem
  val length = Packed.length
  val at = Packed.at
end

(* Unpacking a whole range at once is several times faster than reading it element by element. *)
functor PackedMapFn (Packed : PACKED) =
struct
  fun mapi f (range as (_, _, count) : Packed.range) =
    let val items = Packed.toArray range
    in
      Unchecked.repeat (count, fn i => Unchecked.arrayUpdate (items, i, f (i, Unchecked.arraySub (items, i))));
      Packed.fromArray (items, 0, count)
    end

  fun map f range = mapi (fn (_, x) => f x) range
end

functor PackedVectorFn (Packed : PACKED) : MONO_VECTOR =
struct
  structure Traversals = TraversalsFn (PackedIndexedFn (Packed))
  structure Map = PackedMapFn (Packed)
  open Traversals Packed

  fun tabulate (count, f) = (Bounds.checkSize (count, maxLen); fromArray (Table.generate (count, f), 0, count))
  fun mapi f v = Map.mapi f (v, 0, length v)
  fun map f v = Map.map f (v, 0, length v)

  fun update (v, i, x) =
    ( Bounds.checkIndex (length v, i)
    ; append (extract (v, 0, i), append (singleton x, extract (v, i + 1, length v - i - 1))) )
end

functor PackedVectorSliceFn (Packed : PACKED) : MONO_VECTOR_SLICE =
struct
  structure Slice = SliceFn (PackedIndexedFn (Packed))
  structure Map = PackedMapFn (Packed)

  val vector = Packed.extract
  fun concat slices = Packed.concat (map vector slices)

  open Slice Map
  type elem = Packed.elem
  type vector = Packed.vector
  type slice = Packed.range
end
