fun succ n = n + 1
fun pred (succ n) = n
