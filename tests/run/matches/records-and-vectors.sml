fun say (text, n) = (print (text ^ " "); n)
val r = {c = say ("c", 3), b = say ("b", 2), a = say ("a", 1)}
val () = print (Int.toString (#a r + #b r + #c r) ^ "\n")

val {a = _, ... = rest} = r
val () = print (Int.toString (#b rest + #c rest) ^ "\n")
val () = print (case {r where b = 0} of {a = 1, ... = {b = 0, c = _}} => "zero\n" | _ => "other\n")

fun sum #[] = 0 | sum #[x] = x | sum #[x, y] = x + y | sum _ = ~1
val () = print (String.concatWith " " (map (Int.toString o sum) [#[], #[4], #[4, 5], #[1, 2, 3]]) ^ "\n")
