(*) Read as SML '97, this comment would never end, so it ends with its line.
val () = print "one\n" (*) So does this one.
(* A block (*) may hold one,
*)
val () = print "two\n"
