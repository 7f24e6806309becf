(* A file with no project sees the extensions too. *)
val () = print (str (Unsafe.CharVector.sub ("ab", 1)) ^ Bool.toString MLton.isMLton ^ SMLofNJ.Susp.force (SMLofNJ.Susp.delay (fn () => "\n")))
