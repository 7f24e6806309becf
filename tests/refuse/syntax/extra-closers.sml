val total = (1 + 2))
fun double x = x + x end
val sum = double total
