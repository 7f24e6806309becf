fun show xs = print (String.concatWith " " (map Int.toString xs) ^ "\n")
fun grid n = Array.tabulate (n, fn i => Array.tabulate (n, fn j => n * i + j))
fun items rows = Array.foldr (fn (row, rest) => Array.foldr op :: rest row) [] rows
fun for (low, high) f = if low >= high then () else (f low; for (low + 1, high) f)
val n = 3 + length (CommandLine.arguments ()) div 100

(* The rows stay as they are. *)
val a = grid n
val () = for (1, n) (fn i => for (0, n) (fn j =>
  Array.update (Array.sub (a, i), j, Array.sub (Array.sub (a, i), j) + Array.sub (Array.sub (a, i - 1), j))))
val () = show (items a)

(* The row that is read is replaced on the way. *)
val b = grid n
val () = for (0, n) (fn j =>
  (show [Array.sub (Array.sub (b, 0), j)]; Array.update (b, 0, Array.sub (b, (j + 1) mod n))))
val c = grid n
val sum = ref 0
val () = for (0, n) (fn j =>
  (sum := 10 * !sum + Array.sub (Array.sub (c, 0), j); Array.update (c, 0, Array.sub (c, (j + 1) mod n))))
val () = show [!sum]

(* A value that was read from a ref outlives a store to it. *)
fun fibonacci count =
  let val (x, y, i) = (ref 0, ref 1, ref 0)
  in while !i < count do let val (old, next) = (!x, !y) in x := next; y := old + next; i := !i + 1 end; [!x, !y] end
val () = (show (fibonacci (n + 7)); show (fibonacci 1))

(* The old value of a loop's variable is needed after the new one is chosen. *)
fun climb (0, best, gains) = [best, gains]
  | climb (k, best, gains) =
      let val next = if k mod 3 = 0 then best + k else best - 1 in climb (k - 1, next, gains + (next - best) * k) end
fun swap (0, p, q) = [p, q]
  | swap (k, p, q) = let val (p', q') = if k mod 2 = 0 then (q, p) else (p + q, p) in swap (k - 1, p', q') end
val () = app (fn k => (show (climb (k, 0, 0)); show (swap (k, 1, 10)))) [n, 2 * n + 1]
