structure C = Lua.Coroutine
fun say text = print (text ^ "\n")

fun generator items = C.create (fn yield => fn () => app yield items)
fun drain coroutine = case C.resume (coroutine, ()) of SOME x => x :: drain coroutine | NONE => []
val letters = generator ["a", "b"]
val () = say (concat (drain letters) ^ " " ^ Bool.toString (C.status letters = C.Dead))
val () = ignore (drain letters) handle Lua.Error error => say (Lua.toString error)

val sums = C.create (fn yield => let fun loop sum n = loop (sum + n) (yield (sum + n)) in loop 0 end)
val () = app (fn n => say (Int.toString (valOf (C.resume (sums, n))))) [1, 2, 3]

(* A yield leaves deep recursion, handlers and inner coroutines, and an exception ends the coroutine. *)
exception Done of int
val deep = C.create (fn yield => fn () =>
  let
    fun down 0 = (ignore (drain (C.create (fn inner => fn () => (inner (); yield "bottom")))); 0)
      | down n = 1 + (down (n - 1) handle Div => 0)
  in raise Done (down 50000) end)
val () = say (valOf (C.resume (deep, ())))
val () = ignore (C.resume (deep, ())) handle Done n => say (Int.toString n)
val () = say (Bool.toString (C.status deep = C.Dead))
