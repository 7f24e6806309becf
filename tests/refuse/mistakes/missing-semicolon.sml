fun greet () = (print "Hello, " print "world\n")
