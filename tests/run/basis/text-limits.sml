(* Searches that a naive method makes quadratic, and sizes that are refused before any work. *)
val half = StringCvt.padLeft #"a" 200000 ""
val () = print (Bool.toString (String.isSubstring (half ^ "b") (half ^ half)) ^ "\n")
val huge = StringCvt.padLeft #"a" 4000000 ""
val () = print (Bool.toString (List.exists (fn i => Substring.isSubstring "ab" (Substring.substring (huge, i, 5))) (List.tabulate (20000, fn i => i))) ^ "\n")
fun refused f = (f (); print "accepted\n") handle Size => print "Size\n"
val () = refused (fn () => concat (List.tabulate (1000, fn _ => huge)))
val () = refused (fn () => String.concatWith huge (List.tabulate (1000, fn _ => "")))
val () = refused (fn () => String.translate (fn _ => huge) (substring (huge, 0, 1000)))
val () = refused (fn () => StringCvt.padRight #"a" (String.maxSize + 1) "")
val () = refused (fn () => CharVector.tabulate (CharVector.maxLen + 1, chr))
val () = refused (fn () => let val v = Vector.tabulate (50000, fn i => i) in Vector.concat (List.tabulate (50000, fn _ => v)) end)
val () = refused (fn () => Array2.array (100000, 100000, 0))
