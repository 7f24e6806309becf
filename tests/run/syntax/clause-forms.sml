fun show n = print (Int.toString n ^ "\n")
infix 5 ++ >> !!
fun [] ++ ys = ys
  | (x :: xs) ++ ys = x :: (xs ++ ys)
fun (f >> g) x : int = g (f x)
fun op !! (0, _) = 0
  | (1 !! n) = n
  | m !! n = m * n
and twice n = 2 !! n
val () = show (length ([1] ++ [2, 3]))
val () = show ((twice >> (fn n => n + 1)) 4)
val () = show (0 !! 5 + 1) val () = show (1 !! 7)
