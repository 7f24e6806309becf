structure WideCharArrays = PackedArraysFn (structure Packed = WideChars structure VectorSlice = WideCharVectorSlice)

structure WideCharArray = WideCharArrays.Array
structure WideCharArraySlice = WideCharArrays.ArraySlice
