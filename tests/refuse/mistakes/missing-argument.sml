fun add x y = x + y
val three = Int.toString (add 1)
