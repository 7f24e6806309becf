val () = print ("Hello, world\n)
val next = 1
