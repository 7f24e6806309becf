(* An abbreviation's unused argument may be the abbreviation itself. *)
type 'a phantom = int
fun tag (x : 'a) : 'a phantom = 0
fun loop x = loop (tag x)
val n : string = fn x => if true then x else tag x
