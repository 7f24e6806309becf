(* The library function is unknown where it is called, and line 5 has been blamed for an earlier exception. *)
val choices = Vector.fromList [length, hd, List.last]
fun choose n = Vector.sub (choices, n + length (CommandLine.arguments ()))
val (first, last) = (choose 1, choose 2)
val _ = List.nth ([1], 3) handle Subscript => 0
val _ = first [1]
val _ = last []
