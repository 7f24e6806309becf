structure Int8Sequences = MonoSequencesFn (type elem = Primitive.int8)

structure Int8Vector = Int8Sequences.Vector
structure Int8VectorSlice = Int8Sequences.VectorSlice
structure Int8Array = Int8Sequences.Array
structure Int8ArraySlice = Int8Sequences.ArraySlice
structure Int8Array2 = Int8Sequences.Array2
