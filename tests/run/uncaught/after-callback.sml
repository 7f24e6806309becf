(* The library raises after the user's function has returned from library calls of its own. *)
fun check (a, b) =
  ignore (List.nth ([a], b) handle Subscript => 0)
val callbacks = Vector.fromList [check, ignore]
val callback = Vector.sub (callbacks, length (CommandLine.arguments ()))
val () = ListPair.appEq callback ([1, 2], [3, 4])
val () = ListPair.appEq callback ([1, 2], [3])
