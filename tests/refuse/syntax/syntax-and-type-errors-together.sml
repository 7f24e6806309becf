fun half x = x div
val name : string = 3
fun sign x = if x < 0 ~1 else 1
val fine = half 4 + sign 2
