structure Real32Sequences = MonoSequencesFn (type elem = Primitive.real32)

structure Real32Vector = Real32Sequences.Vector
structure Real32VectorSlice = Real32Sequences.VectorSlice
structure Real32Array = Real32Sequences.Array
structure Real32ArraySlice = Real32Sequences.ArraySlice
structure Real32Array2 = Real32Sequences.Array2
