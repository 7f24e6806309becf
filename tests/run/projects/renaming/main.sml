structure C : NAMED = Shout (A)
val () = print (C.name ^ B.name ^ "\n")
