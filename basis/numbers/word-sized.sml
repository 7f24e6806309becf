structure Word16 = WordFn (type word = Primitive.word16)
structure Word31 = WordFn (type word = Primitive.word31)
structure Word64 = WordFn (type word = Primitive.word64)
structure LargeWord = Word64
structure SysWord = Word64
