(* Rule 4, and section 4.9. *)
val early = ref NONE
datatype late = Late
val () = early := SOME Late
datatype a = A of b and b = B of c and c = C of real | D of a
fun same (x : a) = x = x
datatype 'a box = Box of 'a
val boxes = Box 1.0 = Box 2.0
val cells = ref 1.0 = ref 2.0
