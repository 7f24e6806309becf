val big : IntInf.int = 10
val n = big + length [1]
