datatype t = Make of int
fun Make n = n + 1
