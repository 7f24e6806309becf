structure WideCharArray2 = PackedArray2Fn (WideChars)
