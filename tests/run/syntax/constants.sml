fun line words = print (String.concatWith " " words ^ "\n")
val () = line (map Int64.toString [0, ~0, 007, ~12, 0x1F, ~0xff, 9223372036854775807, ~9223372036854775808])
val () = line (map Word.toString [0w0, 0w255, 0wxAbC])
val () = line (map IntInf.toString [009223372036854775808, ~0x10000000000000000])
val () = line (map Real.toString [1.5, ~0.25, 1.0015e3, 25E~2, 1.25e1])
val () = line (map (Int.toString o ord) (explode "\a\b\t\n\v\f\r\"\\\^@\^_\065\u0042"))
val () = line ["a\   \b\
               \c", str #"\
               \d"]

(* A token is as long as it can be, and no longer. *)
fun pair a b = [Int.toString a, Int.toString b]
val (w, x, e, b2) = (1, 2, 3, 4)
val () = line (pair 0w @ pair 0x @ pair 5e @ pair 0b2)
