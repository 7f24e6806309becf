val count = ref 0
fun bump () = count := count + 1
