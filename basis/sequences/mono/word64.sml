structure Word64Sequences = MonoSequencesFn (type elem = Primitive.word64)

structure Word64Vector = Word64Sequences.Vector
structure Word64VectorSlice = Word64Sequences.VectorSlice
structure Word64Array = Word64Sequences.Array
structure Word64ArraySlice = Word64Sequences.ArraySlice
structure Word64Array2 = Word64Sequences.Array2

structure LargeWordVector = Word64Sequences.Vector
structure LargeWordVectorSlice = Word64Sequences.VectorSlice
structure LargeWordArray = Word64Sequences.Array
structure LargeWordArraySlice = Word64Sequences.ArraySlice
structure LargeWordArray2 = Word64Sequences.Array2
