(* Sections 4.6 to 4.8 and 4.11. *)
fun line s = print (s ^ "\n")
val values = (NONE, [[]], SOME (fn x => x), {f = fn x => [x]} : {f : 'a -> 'a list})
val () = line (valOf (#3 values) "data" ^ Int.toString (valOf (#3 values) 1))
val cell = ref [] and id = fn x => x
structure Between = struct end
val () = cell := [id "later"]
val () = line (hd (!cell) ^ Int.toString (id 2))
val unmentioned = (fn (x : 'a) => x; "explicit")
val () = line unmentioned
val () =
  let val first = #a
  in line (first {a = "one", b = 1} ^ Int.toString (first {a = 2, b = "two"})) end
val () =
  let
    fun get {key, ...} = key
    fun twice r = (get r, get r)
  in line (#1 (twice {key = "k", other = ()}) ^ Int.toString (#2 (twice {key = 3, other = 1.5}))) end
val () =
  let fun sameKey (a as {key = _, ...}, b) = a = b
  in line (Bool.toString (sameKey ({key = 1, v = "a"}, {key = 1, v = "b"}) orelse sameKey ({key = "k", v = 0}, {key = "k", v = 1}))) end
fun double x = x + x
val () = line (Real.toString (double 1.25))
