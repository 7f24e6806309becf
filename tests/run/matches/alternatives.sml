fun show n = print (Int.toString n ^ "\n")

(* A guard within an alternative falls through to the next one, which binds the variable anew. *)
fun even ((((x, _) if x mod 2 = 0) | (_, x))) = x
val () = show (even (1, 2))
val () = show (even (3, 1))

(* A guard around an or-pattern does not try its other alternatives. *)
fun tried x = (print ("tried " ^ Int.toString x ^ "\n"); x = 2)
val () = print (case (1, 2) of (((x, 2) | (1, x)) if tried x) => "same rule\n" | _ => "next rule\n")

fun lookup (key, table) =
  case key of (SOME k with SOME (_, v) = List.find (fn (n, _) => n = k) table) => v | _ => 0
val () = show (lookup (SOME "b", [("a", 3), ("b", 7)]) + lookup (SOME "c", []) + lookup (NONE, []))
