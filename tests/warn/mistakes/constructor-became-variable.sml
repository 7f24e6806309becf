datatype colour = Red | Green | Blue
fun name Red = "red"
  | name Gren = "green"
  | name Blue = "blue"
(* A variable that is used is meant as one. *)
fun pair Reds = (Reds, name Reds)
