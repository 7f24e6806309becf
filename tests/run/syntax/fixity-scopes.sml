fun show n = print (Int.toString n ^ "\n")
fun minus (a, b) = a - b : int
fun times (a, b) = a * b : int

val () = show (let infixr minus in 10 minus 3 minus 2 end)
structure S = struct infix minus val n = 10 minus 3 minus 2 end
open S
val () = show (minus (n, 1))

local infix 9 minus in infix 1 times val () = show (5 minus 3 times 4) end
val () = show (minus (2 times 3, 1))

nonfix +
val () = show (+ (1, 2))
infix 8 +
val () = show (2 * 3 + 4)
val () = show (Int.+ (1, op Int.* (2, 3)))
