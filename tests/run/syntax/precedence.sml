fun line text = print (text ^ "\n")
fun node name (a, b) = "(" ^ a ^ name ^ b ^ ")"
val (l1, l2, r3) = (node " l1 ", node " l2 ", node " r3 ")
infix 1 l1
infix 2 l2
infixr 3 r3
val () = line ("a" l1 "b" l1 "c")
val () = line ("a" r3 "b" r3 "c")
val () = line ("a" l1 "b" l2 "c" r3 "d" l2 "e" l1 "f")
val () = line (op l1 ("a", "b") l2 implode [#"c"])

val show = line o Bool.toString
val () = show (true orelse false andalso false)
val () = show (false andalso true orelse true)
val () = show (false andalso if true then true else true orelse true)
val () = show (1 < 2 : bool andalso true)
val () = show ((raise Div) orelse false handle Div => true)
val () = show ((if true then raise Div else true handle Div => true) handle Div => false)

(* `as` takes only the variable before it. *)
fun tail (_ :: rest as _ :: _) = length rest | tail _ = ~1
val () = line (Int.toString (tail [1, 2, 3]))
val typed : int * int list -> int -> int = fn (a, _) => fn b => a + b
val () = line (Int.toString (typed (1, []) 2))
