val a = limit + 1
val b = limit + 2
