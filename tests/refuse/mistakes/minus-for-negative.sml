fun double n = 2 * n
val n = double -1
