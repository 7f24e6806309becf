structure Int31Sequences = MonoSequencesFn (type elem = Primitive.int31)

structure Int31Vector = Int31Sequences.Vector
structure Int31VectorSlice = Int31Sequences.VectorSlice
structure Int31Array = Int31Sequences.Array
structure Int31ArraySlice = Int31Sequences.ArraySlice
structure Int31Array2 = Int31Sequences.Array2
