(* Rules 15 to 31, and section 2.9. *)
val a = 1 and a = 2
val rec b = 1
val rec (c, d) = fn x => x
fun e x = x and e y = y
type t = int and t = string
type ('a, 'a) u = int
datatype v = A | A
datatype w = nil
fun true x = x
exception it
exception F and F
exception G = a
exception H of 'a
val op = = 1
