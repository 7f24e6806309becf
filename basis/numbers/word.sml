structure Word = WordFn (type word = word)
structure Word8 = WordFn (type word = Primitive.word8)
structure Word32 = WordFn (type word = Primitive.word32)
