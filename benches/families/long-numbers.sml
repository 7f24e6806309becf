(* IntInf on numbers of n decimal digits, against schoolbook arithmetic in base 10^7. *)

fun digits n = CharVector.tabulate (n, fn i => chr (49 + number i mod 9))
fun long n = valOf (IntInf.fromString (digits n))
fun last (x : IntInf.int) = IntInf.toInt (x mod 10000000)

val () = job "IntInf.+" (fn n =>
  let val x = long n in fn () => last (x + x) end)

val () = job "IntInf.*" (fn n =>
  let val x = long n in fn () => last (x * x) end)

val () = job "IntInf.div, short divisor" (fn n =>
  let val x = long n in fn () => last (x div 97) end)

val () = job "IntInf.toString" (fn n =>
  let val x = long n in fn () => size (IntInf.toString x) end)

val () = job "IntInf.fromString" (fn n =>
  let val s = digits n in fn () => last (valOf (IntInf.fromString s)) end)
