datatype pair = Pair of int * int
val sum = fn Pair a b => a + b
