type name = string
type table = (name * int) list
fun size (t : table) = length t
val n = size "abc"
