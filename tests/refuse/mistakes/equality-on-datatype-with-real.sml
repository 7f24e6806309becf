datatype shape = Circle of real | Point
fun isPoint s = s = Point
