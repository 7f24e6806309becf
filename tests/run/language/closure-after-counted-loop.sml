(* A closure made when a counted loop ends keeps the loop's last values, whatever the frame lets go of afterwards. *)
val hide = ref (fn x : int -> int => x)
fun deep 0 = 0 | deep n = 1 + deep (n - 1)
fun make (first, other) =
  let
    fun loop (i, f) = if i <= 0 then (fn x => f x + 1) else loop (i - 1, if deep i = 10 then other else f)
    val g = loop (2, !hide first)
  in deep 3 + !hide g 4 end
val call = ref make
val () = call := (fn pair => make pair)
val () = hide := (fn f => f)
val () = print (Int.toString (!call (fn x => x * 10, fn x => x)) ^ "\n")
