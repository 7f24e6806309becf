structure Int64 = IntegerFn (type int = Primitive.int64)
structure FixedInt = Int64
structure Position = Int64
