(* Successor ML: the type of an extended record follows from either side, in whichever order they become known. *)
fun line s = print (s ^ "\n")
type base = {x : int}
type point = {y : int, ... : base}
val p : point = {y = 2, ... = {x = 1}}
val {x, ... = others} = p
val () = line (Int.toString (x + #y others))
val renamed = {p where x = "one"}
val () = line (#x renamed ^ Int.toString (#y renamed))
val () = let fun withZ r = {z = 3, ... = r} in line (Int.toString (#z (withZ p) + #x (withZ p))) end
val () = let fun dropX {x = _, ... = rest} = rest in line (Int.toString (#y (dropX p))) end
fun setFirst (r : {first : 'a, second : 'b}) (v : 'c) = {r where first = v}
val () = line (#first (setFirst {first = 1, second = ()} "set") ^ Int.toString (#first (setFirst {first = (), second = 0} 5)))
