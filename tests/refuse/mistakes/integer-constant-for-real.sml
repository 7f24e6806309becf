fun area r = 3.14 * r * r
val a = area 2
