(* Rules 50 to 61, and 85 to 89. *)
fun line s = print (s ^ "\n")
structure A = let val secret = "let" in struct val v = secret end end
structure A = struct val v = "new" end and B = A
val () = line (A.v ^ B.v)
local structure Hidden = struct val v = "local" end in structure C = Hidden end
val () = line C.v
structure Clear : sig type t val make : int -> t val swap : int * 'a -> 'a * int end = struct
  type t = int
  fun make n = n
  fun swap (a, b) = (b, a)
end
val () = line (Int.toString (Clear.make 1 + 1) ^ #1 (Clear.swap (0, "narrowed")))
structure Reordered : sig val pick : ''b * 'a -> 'a val cell : int list ref end = struct
  fun ('a, 'b) pick (_ : 'b, x : 'a) = x
  val cell = ref []
end
val () = line (Reordered.pick (!Reordered.cell, "picked"))
functor Fresh (X : sig type t val show : t -> string end) = struct
  exception E of X.t
  datatype box = Box of X.t
  structure Param = X
  fun catch f = f () handle E x => X.show x
end
structure Ints = struct type t = int val show = Int.toString val extra = () end
structure P = Fresh (Ints)
structure Q = Fresh (open Ints)
val () = line (P.catch (fn () => raise P.E 4) ^ (P.catch (fn () => raise Q.E 5) handle Q.E _ => "other"))
val () = line (case P.Box 6 of P.Box n => P.Param.show n)
functor Sealed (val start : int) :> sig eqtype t val v : t end = struct
  abstype inner = Inner with val inner = Inner end
  type t = int
  val v = start
end
structure S = Sealed (val start = 1);
line (Bool.toString (S.v = S.v));
