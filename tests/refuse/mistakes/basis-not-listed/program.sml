val x : int = 1
val () = print (Int.toString (x + 1))
