(* The top-level values that belong to General and Bool. *)

exception Fail of string
exception Span

val ! : 'a ref -> 'a = _prim "RefGet"
val op := : 'a ref * 'a -> unit = _prim "RefSet"
fun op o (f, g) = fn x => f (g x)
fun op before (result, ()) = result
fun ignore _ = ()
fun not condition = if condition then false else true
