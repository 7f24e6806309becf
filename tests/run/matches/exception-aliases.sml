(* Two exception constructors may be one, so a failed argument must not rule out the other. *)
exception A of int
exception B = A
fun which (A 1) = "first" | which (B 2) = "second" | which _ = "other"
val () = app (fn e => print (which e ^ "\n")) [B 1, A 2, A 3]

functor Compare (exception X exception Y) = struct
  val verdict = case (X, false) of (X, true) => "wrong" | (Y, _) => "same" | _ => "differs"
end
structure Same = Compare (exception X exception Y = X)
structure Distinct = Compare (exception X exception Y)
val () = print (Same.verdict ^ "\n" ^ Distinct.verdict ^ "\n")

val () = ((raise A 5) handle B 4 => print "wrong\n") handle A 5 => print "passed on\n"
