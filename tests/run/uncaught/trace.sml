exception Other
fun pick (table, i) = Array.sub (table, i) + 1
fun descend 0 = pick (Array.array (1, 0), 1) + 1
  | descend n = descend (n - 1) + 1
fun spin 0 = descend 20000
  | spin n = spin (n - 1)
fun fails () = 1 + (raise Other)
fun guarded () = (fails () handle Other => 0) + spin 1000000
  handle Other => 0
fun main () = List.app (fn f => ignore (f ())) [fn () => 0, guarded]
val () = main ()
