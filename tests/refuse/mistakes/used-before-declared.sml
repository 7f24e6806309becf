fun isEven 0 = true | isEven n = isOdd (n - 1)
fun isOdd 0 = false | isOdd n = isEven (n - 1)
