structure Words = Counter (type t = string val compare = String.compare)

val words = String.tokens (not o Char.isAlpha) (String.map Char.toLower (TextIO.inputAll TextIO.stdIn))
val ranking = Words.ranking (foldl Words.add Words.empty words)

fun show (word, count) = print (StringCvt.padLeft #" " 4 (Int.toString count) ^ " " ^ word ^ "\n")

val () = app show (List.take (ranking, Int.min (5, length ranking)))
