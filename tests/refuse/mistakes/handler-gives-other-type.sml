fun first xs = hd xs + 1 handle Empty => print "empty\n"
