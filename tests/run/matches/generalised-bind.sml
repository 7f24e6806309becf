(* A refutable pattern is generalised, and raises Bind even though its variable is never used. *)
val () = (let val unused :: _ = [] in print "no exception\n" end) handle Bind => print "Bind\n"
val SOME id = SOME (fn x => x)
val () = print (Int.toString (id 1) ^ " " ^ id "one" ^ "\n")
