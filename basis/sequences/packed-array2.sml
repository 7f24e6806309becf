functor PackedArray2Fn (Packed : PACKED) = MonoArray2Fn (
  open Packed
  fun fromVector v = fromArray (Table.cloneVector (v, 0, Vector.length v), 0, Vector.length v))
