val below = -1
val sum = foldl (+) 0 [1, 2]
infixr 6 ++
fun a ++ b = a + b
val mixed = 1 + 2 ++ 3
