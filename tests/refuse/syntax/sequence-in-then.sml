fun warn loud = if loud then print "!"; print "!" else ()
