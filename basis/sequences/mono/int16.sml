structure Int16Sequences = MonoSequencesFn (type elem = Primitive.int16)

structure Int16Vector = Int16Sequences.Vector
structure Int16VectorSlice = Int16Sequences.VectorSlice
structure Int16Array = Int16Sequences.Array
structure Int16ArraySlice = Int16Sequences.ArraySlice
structure Int16Array2 = Int16Sequences.Array2
