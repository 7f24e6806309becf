fun show xs = print (String.concatWith " " (map Int.toString xs) ^ "\n")
fun twice f = app f [3, 4]

(* Nothing else sees these two. *)
fun upto (0, acc) = rev acc
  | upto (n, acc) = upto (n - 1, n :: acc)
val () = twice (fn n => show (upto (n, [])))
fun halves (0, odd, even) = rev odd @ rev even
  | halves (n, odd, even) = if n mod 2 = 1 then halves (n - 1, n :: odd, even) else halves (n - 1, odd, n :: even)
val () = twice (fn n => show (halves (n, [], [])))

fun usedAgain (0, acc) = rev acc @ acc
  | usedAgain (n, acc) = usedAgain (n - 1, n :: acc)
val () = twice (fn n => show (usedAgain (n, [])))

val kept = ref []
fun saved (0, acc) = rev acc
  | saved (n, acc) = (if n = 1 then kept := acc else (); saved (n - 1, n :: acc))
val () = twice (fn n => (show (saved (n, [])); show (!kept)))

val given = [10, 20, 30]
fun onto (0, acc) = rev acc
  | onto (n, acc) = onto (n - 1, n :: acc)
val () = twice (fn n => (show (onto (n, given)); show given))

fun sameTail (0, a, b) = rev a @ rev b
  | sameTail (n, a, _) = sameTail (n - 1, n :: a, ~n :: a)
val () = twice (fn n => show (sameTail (n, [], [])))

fun inLoop (0, acc) = foldl (fn (_, all) => List.revAppend (acc, all)) [] given
  | inLoop (n, acc) = inLoop (n - 1, n :: acc)
val () = twice (fn n => show (inLoop (n, [])))

fun inHandler (0, acc) = ((show (rev acc); raise Div) handle Div => acc)
  | inHandler (n, acc) = inHandler (n - 1, n :: acc)
val () = twice (fn n => show (inHandler (n, [])))
