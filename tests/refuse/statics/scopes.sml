(* Rules 18, 19, 21 and 22: what a declaration does not bind. *)
local val hidden = 1 in end
val a = hidden
abstype t = T with val t = T end
val b = T
val c = t = t
datatype u = datatype t
val d = fn (T : u) => 1
structure S = struct datatype v = V end
type w = S.v
datatype x = datatype w
val e : x = V
