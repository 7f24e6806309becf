val count = 0
fun bump () = count := count + 1
