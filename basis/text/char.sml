structure Char = CharFn (structure Packed = Chars val maxOrd = 0xFF)
