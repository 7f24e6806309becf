structure WideCharVector = PackedVectorFn (WideChars)
