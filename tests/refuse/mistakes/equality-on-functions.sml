fun double x = 2 * x
val same = double = double
