fun length x :: rest = 1
fun answer = 42
fun isZero 0 = true
  | _ = false
fun double x => x + x
