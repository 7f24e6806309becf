structure Number = struct val name = "one" end
val () = print "made once\n"
