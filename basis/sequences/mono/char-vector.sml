structure CharVector = PackedVectorFn (Chars)
