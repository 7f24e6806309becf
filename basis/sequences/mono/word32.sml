structure Word32Sequences = MonoSequencesFn (type elem = Primitive.word32)

structure Word32Vector = Word32Sequences.Vector
structure Word32VectorSlice = Word32Sequences.VectorSlice
structure Word32Array = Word32Sequences.Array
structure Word32ArraySlice = Word32Sequences.ArraySlice
structure Word32Array2 = Word32Sequences.Array2
