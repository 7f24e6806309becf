datatype colour = Red | Green
fun isRed c = c = Red
datatype colour = Red | Green | Blue
val yes = isRed Red
