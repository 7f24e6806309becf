structure Int8 = IntegerFn (type int = Primitive.int8)
structure Int16 = IntegerFn (type int = Primitive.int16)
structure Int31 = IntegerFn (type int = Primitive.int31)
structure Int32 = IntegerFn (type int = Primitive.int32)
