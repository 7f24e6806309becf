val big = 100000000000000000000
val byte : Word8.word = 0w256
