structure Word16Sequences = MonoSequencesFn (type elem = Primitive.word16)

structure Word16Vector = Word16Sequences.Vector
structure Word16VectorSlice = Word16Sequences.VectorSlice
structure Word16Array = Word16Sequences.Array
structure Word16ArraySlice = Word16Sequences.ArraySlice
structure Word16Array2 = Word16Sequences.Array2
