structure Bytes :> PACKED where type elem = Primitive.word8 = PackedBytesFn (type elem = Primitive.word8)

structure Word8Vector = PackedVectorFn (Bytes)

structure Word8VectorSlice :> MONO_VECTOR_SLICE where type elem = Bytes.elem where type vector = Bytes.vector =
  PackedVectorSliceFn (Bytes)
