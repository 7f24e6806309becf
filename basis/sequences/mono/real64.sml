structure Real64Sequences = MonoSequencesFn (type elem = Primitive.real64)

structure Real64Vector = Real64Sequences.Vector
structure Real64VectorSlice = Real64Sequences.VectorSlice
structure Real64Array = Real64Sequences.Array
structure Real64ArraySlice = Real64Sequences.ArraySlice
structure Real64Array2 = Real64Sequences.Array2

structure RealVector = Real64Sequences.Vector
structure RealVectorSlice = Real64Sequences.VectorSlice
structure RealArray = Real64Sequences.Array
structure RealArraySlice = Real64Sequences.ArraySlice
structure RealArray2 = Real64Sequences.Array2

structure LargeRealVector = Real64Sequences.Vector
structure LargeRealVectorSlice = Real64Sequences.VectorSlice
structure LargeRealArray = Real64Sequences.Array
structure LargeRealArraySlice = Real64Sequences.ArraySlice
structure LargeRealArray2 = Real64Sequences.Array2
