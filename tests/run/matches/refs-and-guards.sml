(* A variable keeps what the cell held when it was matched, and a later rule reads the cell again. *)
val r = ref 1
val () = case r of (ref x if (r := 2; true)) => print (Int.toString x ^ "\n") | _ => ()
val () = print (case r of ref 3 => "early\n" | (_ if (r := 3; false)) => "guard\n" | ref 3 => "changed\n" | _ => "stale\n")

(* A cell is read once, even if a guard stands between the parts of its pattern. *)
val pair = ref (0, 0)
val () = print (case pair of ref ((_ if (pair := (1, 1); true)), 0) => "kept\n" | _ => "read twice\n")

(* A curried function reads the cell when it has all its arguments. *)
fun late (ref x) () = x
val cell = ref 0
val waiting = late cell
val () = cell := 1
val () = print (Int.toString (waiting ()) ^ "\n")
