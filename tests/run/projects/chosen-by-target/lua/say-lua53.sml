val () = print "a source file runs each time it is listed\n"
