structure Int32Sequences = MonoSequencesFn (type elem = Primitive.int32)

structure Int32Vector = Int32Sequences.Vector
structure Int32VectorSlice = Int32Sequences.VectorSlice
structure Int32Array = Int32Sequences.Array
structure Int32ArraySlice = Int32Sequences.ArraySlice
structure Int32Array2 = Int32Sequences.Array2
