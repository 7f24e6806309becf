type point = {x : int, y : int, z : int}
val origin : point = {x = 0, y = 0}
