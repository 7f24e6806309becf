(* Each dictionary is defined once, though these types have 2^40 leaves as trees. *)
type 'a two = 'a * 'a
type 'a a = 'a two two two two two
type 'a huge = 'a a a a a a a a a
datatype 'a holder = Empty | Small of 'a a | Huge of 'a huge * 'a holder
structure Sealed :> sig eqtype 'a t val none : 'a t end = struct
  type 'a t = 'a huge option
  val none = NONE
end
fun twice x = (x, x)
fun small x = Small (twice (twice (twice (twice (twice x)))))
val () = app (fn b => print (Bool.toString b ^ "\n")) [small 1 = small 1, small 1 = small 2, Sealed.none = (Sealed.none : int Sealed.t)]
