structure Int = IntegerFn (type int = int)
