(* Section 4.11: all the uses of a flexible record have one set of labels. *)
val a = let val get = #x in (get {x = 1, y = 2}, get {x = 1, z = 2}) end
val b = fn r => (#x r + 1, #x r ^ "")
val c = fn r => #self r = r
val d = {x = 1, ... = {x = 2}}
val e = {{x = 1} where y = 2}
val f = {x = 1, ... = 2}
type g = {x : int, ... : int}
