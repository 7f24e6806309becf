structure CharArray2 = PackedArray2Fn (Chars)
