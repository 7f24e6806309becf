structure Word8Arrays = PackedArraysFn (structure Packed = Bytes structure VectorSlice = Word8VectorSlice)

structure Word8Array = Word8Arrays.Array
structure Word8ArraySlice = Word8Arrays.ArraySlice
