(* The top-level values of Char and String that are single primitives. *)

val ord : char -> int = _prim "Convert"
val chr : int -> char = _prim "Convert"
val str = _prim "CharToString"
val size = _prim "StringSize"
val op ^ = _prim "StringAppend"
