(* Rules 2 to 14, and the derived forms. *)
val a = unbound
val b = {x = 1, x = 2}
val c = 1 2
val d = (1 : string)
val e = 1 handle _ => "one"
val f = 1 handle 0 => 1
val g = raise 1
val h = fn 1 => 1 | "two" => 2
val i = fn x => x x
val j = 1 andalso true
val k = while 1 do ()
val l = #3 (1, 2)
val m = #a 1
