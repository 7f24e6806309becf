fun double x = 2 * x
val n = double 1 2
