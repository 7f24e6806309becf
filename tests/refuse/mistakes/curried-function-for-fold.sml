fun add x total = x + total
val sum = foldl add 0 [1, 2, 3]
