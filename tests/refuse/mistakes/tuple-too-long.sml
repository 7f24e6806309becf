fun dot ((a, b), (c, d)) = a * c + b * d
val n = dot ((1, 2, 3), (4, 5))
