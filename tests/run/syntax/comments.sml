(* Comments (* nest *), and a "string does not start in one. *)
(*) In SML '97 this is an ordinary comment,
val () = print "hidden\n"
which ends here: *)
val product = foldl (op *) 1 [2, 3, (**)4]
val () = print ("(* not a comment *) " ^ Int.toString product ^ "\n")
