(* The arrays that go with a packed vector. They are ordinary arrays, since a Lua string cannot change. *)
functor PackedArraysFn (
  structure Packed : PACKED
  structure VectorSlice : MONO_VECTOR_SLICE where type vector = Packed.vector) =
struct
  fun unpackInto ((whole, start, count), dst, di) =
    (Bounds.checkRange (Array.length dst, di, count); Packed.copy (whole, start, count, dst, di))

  structure ArraySlice : MONO_ARRAY_SLICE =
  struct
    open ArraySlice
    type elem = Packed.elem
    type array = elem array
    type slice = elem slice
    type vector = Packed.vector
    type vector_slice = VectorSlice.slice

    fun vector slice = Packed.fromArray (base slice)
    fun copyVec {src, dst, di} = unpackInto (VectorSlice.base src, dst, di)
  end

  structure Array : MONO_ARRAY =
  struct
    open Array
    type elem = Packed.elem
    type array = elem array
    type vector = Packed.vector

    fun vector a = Packed.fromArray (a, 0, length a)
    fun copyVec {src, dst, di} = unpackInto ((src, 0, Packed.length src), dst, di)
  end
end
