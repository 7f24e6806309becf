infix print
