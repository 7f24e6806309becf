(* Appendix E: a semicolon, or a declaration of a module, ends the context. *)
fun double x = x + x;
val a = double 1.5
val mask = 0wxFF
structure S = struct fun square x = x * x end
val b : Word8.word = mask
val c = S.square 1.5
