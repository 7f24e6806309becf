fun f x = (x + 1; print ""; raise Div; x)
