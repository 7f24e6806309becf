(* Without the extended constants, each of these is several tokens. *)
val (b1, wb1, p3) = (10, 20, 30)
fun pair a b = Int.toString a ^ " " ^ Int.toString b ^ "\n"
fun three 1_0 = "three patterns\n" | three _ _ _ = "other\n"
val () = app print [pair 0b1, pair 0wb1, pair 0x1p3, three 1 5 0]
