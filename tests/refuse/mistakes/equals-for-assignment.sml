val count = ref 0
fun reset () = count = 0
