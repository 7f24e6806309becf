val type = "circle"
fun between (start, end) = start
val shape = {open = true}
