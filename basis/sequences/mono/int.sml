structure IntSequences = MonoSequencesFn (type elem = int)

structure IntVector = IntSequences.Vector
structure IntVectorSlice = IntSequences.VectorSlice
structure IntArray = IntSequences.Array
structure IntArraySlice = IntSequences.ArraySlice
structure IntArray2 = IntSequences.Array2
