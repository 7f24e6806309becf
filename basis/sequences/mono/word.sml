structure WordSequences = MonoSequencesFn (type elem = word)

structure WordVector = WordSequences.Vector
structure WordVectorSlice = WordSequences.VectorSlice
structure WordArray = WordSequences.Array
structure WordArraySlice = WordSequences.ArraySlice
structure WordArray2 = WordSequences.Array2
