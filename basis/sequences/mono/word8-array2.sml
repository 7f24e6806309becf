structure Word8Array2 = PackedArray2Fn (Bytes)
