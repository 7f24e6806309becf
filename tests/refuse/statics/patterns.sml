(* Rules 32 to 43, and the patterns of Successor ML. *)
val a = fn {x = _, x = _} => 1
val b = fn (x : int) : string => 1
val c = fn [1, "two"] => 1
val d = fn List.length => 1
val e = fn (x as "s") : int => 1
val f = fn (SOME x | NONE) => 1
val g = fn ((x, "s") | (1, x)) => 1
val h = fn x if 1 => 1
val i = fn x with SOME _ = x + 1 => 1
val j = fn {...} => 1
