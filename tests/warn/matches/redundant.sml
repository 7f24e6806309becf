datatype colour = Red | Green | Blue
fun name Red = "red" | name Yellow = "yellow" | name Blue = "blue"
val both = fn (true, _) => 1 | (_, true) => 2 | (true, true) => 3 | (false, false) => 4
val warm = fn Red => true | (Green | Red | Blue) => false
val handled = 1 handle Div => 2 | Overflow => 3 | Div => 4

(* None of these draws a warning. *)
val guarded = fn (Red if true) => 1 | Red => 2 | (Green | Blue) => 3
val split = fn ((true, _) | (_, true)) => 1 | (false, false) => 2
val nested = fn (x with SOME y = x) => y | _ => 0
val conjunction = fn ((true, _) as (_, true)) => 1 | (false, _) => 2 | (_, false) => 3
