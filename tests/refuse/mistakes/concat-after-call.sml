val name = "Ada"
val () = print "Hello, " ^ name
