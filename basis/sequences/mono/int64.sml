structure Int64Sequences = MonoSequencesFn (type elem = Primitive.int64)

structure Int64Vector = Int64Sequences.Vector
structure Int64VectorSlice = Int64Sequences.VectorSlice
structure Int64Array = Int64Sequences.Array
structure Int64ArraySlice = Int64Sequences.ArraySlice
structure Int64Array2 = Int64Sequences.Array2

structure FixedIntVector = Int64Sequences.Vector
structure FixedIntVectorSlice = Int64Sequences.VectorSlice
structure FixedIntArray = Int64Sequences.Array
structure FixedIntArraySlice = Int64Sequences.ArraySlice
structure FixedIntArray2 = Int64Sequences.Array2
