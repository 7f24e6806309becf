structure CharArrays = PackedArraysFn (structure Packed = Chars structure VectorSlice = CharVectorSlice)

structure CharArray = CharArrays.Array
structure CharArraySlice = CharArrays.ArraySlice
