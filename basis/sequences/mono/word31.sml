structure Word31Sequences = MonoSequencesFn (type elem = Primitive.word31)

structure Word31Vector = Word31Sequences.Vector
structure Word31VectorSlice = Word31Sequences.VectorSlice
structure Word31Array = Word31Sequences.Array
structure Word31ArraySlice = Word31Sequences.ArraySlice
structure Word31Array2 = Word31Sequences.Array2
