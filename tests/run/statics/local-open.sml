(* A large structure that is opened in a `let` hides earlier names, and is hidden by later ones, until its scope ends. *)
fun line s = print (s ^ "\n")
structure Big = struct
  open String
  open Char
  val name = "Big"
end
val name = "outer"
val () = let val name = "before" open Big in line name end
val () = let open Big val name = "after" in line name end
val () = let local open Big in val inside = name end in line (inside ^ name) end
val () = let local val name = "hidden" in open Big end in line name end
val () = let abstype t = T with open Big end in line name end
val () = let open Big Big Big Big val name = "between" open Big in line name end
val () = line name
