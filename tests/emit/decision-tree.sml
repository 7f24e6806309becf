(* The list is tested first, since more rules look at it. Each arm is written once. *)
fun pick (true, []) = 0
  | pick (_, [x]) = x
  | pick (false, (0 :: x :: _ | x :: 0 :: _)) = x
  | pick _ = ~1
