fun distance (x, y) = abs (x - y)
val d = distance 3 4
