(* Each list takes over 2 MB, and is dead by the time that the heap is measured. *)
val collect : string -> real = Lua.import "collectgarbage"
fun heapIsSmall () = (ignore (collect "collect"); collect "count" < 1500.0)
fun report small = print (Bool.toString small ^ "\n")
val size = 40000 + length (CommandLine.arguments ())

(* The list has no name, and is made by a loop in the frame of a recursion. *)
fun down 0 = if heapIsSmall () then 1 else 0
  | down n = length (List.tabulate (size, fn i => i + n)) * 0 + down (n - 1) * 1 + 0 * n
val () = report (down 5 = 1)

val total = foldl op + 0 (map (fn x => x mod 7) (List.tabulate (size, fn i => i)))
val () = app (fn n => report (heapIsSmall () andalso total > n)) [size]
