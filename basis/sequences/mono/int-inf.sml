structure IntInfSequences = MonoSequencesFn (type elem = Primitive.intinf)

structure IntInfVector = IntInfSequences.Vector
structure IntInfVectorSlice = IntInfSequences.VectorSlice
structure IntInfArray = IntInfSequences.Array
structure IntInfArraySlice = IntInfSequences.ArraySlice
structure IntInfArray2 = IntInfSequences.Array2

structure LargeIntVector = IntInfSequences.Vector
structure LargeIntVectorSlice = IntInfSequences.VectorSlice
structure LargeIntArray = IntInfSequences.Array
structure LargeIntArraySlice = IntInfSequences.ArraySlice
structure LargeIntArray2 = IntInfSequences.Array2
