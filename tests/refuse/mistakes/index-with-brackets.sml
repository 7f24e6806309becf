val xs = [10, 20, 30]
val x = xs[1]
