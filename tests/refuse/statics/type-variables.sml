(* Section 4.6. *)
fun 'a outer (x : 'a) = let fun 'a inner (y : 'a) = y in x end
fun escapes x = let val y : 'b = x in y end
fun distinct (x : 'a, y : 'b) = if true then x else y
val monomorphic = let val id : 'a -> 'a = fn x => x in (id 1; ignore (fn (y : 'a) => y)) end
