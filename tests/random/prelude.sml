(* Stands before every generated program. *)
fun say text = print (text ^ "\n")
fun group parts = "(" ^ String.concatWith "," parts ^ ")"
fun unseen _ = "_"
fun attempt f = f () handle e => "!" ^ exnName e

fun showOption _ NONE = "NONE"
  | showOption show (SOME x) = group ["SOME", show x]
fun showList show xs = group (map show xs)
fun showRef show cell = group ["ref", show (!cell)]
fun showArray show array = showList show (Array.foldr op :: [] array)
fun showVector show vector = showList show (Vector.foldr op :: [] vector)
fun showReal r =
  if Real.isNan r then "nan"
  else if Real.> (Real.abs r, 1E9) then "large"
  else LargeInt.toString (Real.toLargeInt IEEEReal.TO_ZERO (Real.* (r, 1024.0)))

(* Keeps a value from the optimiser. *)
fun hide x = hd (rev [x])

(* Calls `f` from further down than one Lua stack reaches cheaply. *)
fun deep f =
  let fun descend (0 : int) = [f ()]
        | descend n = rev (descend (n - 1))
  in hd (descend 3000) end

(* These two keep data small, however often it is doubled. *)
fun clip text = if size text > 20 then "long" else text
fun first (a :: b :: c :: d :: _) = [a, b, c, d]
  | first few = few
