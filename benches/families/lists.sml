(* Lists, which on both sides are linked cells. *)

val () = job "List.tabulate" (fn n => fn () => hd (List.tabulate (n, number)))

val () = job "List.length" (fn n =>
  let val xs = numbers n in fn () => length xs end)

val () = job "List.foldl" (fn n =>
  let val xs = numbers n in fn () => foldl op+ 0 xs end)

val () = job "List.foldr" (fn n =>
  let val xs = numbers n in fn () => foldr (fn (x, a) => (3 * a + x) mod 1009) 0 xs end)

val () = job "List.map" (fn n =>
  let val xs = numbers n in fn () => hd (map (fn x => x + 1) xs) end)

val () = job "List.filter" (fn n =>
  let val xs = numbers n in fn () => hd (List.filter (fn x => x mod 2 = 1) xs) end)

val () = job "List.mapPartial" (fn n =>
  let val xs = numbers n in fn () => hd (List.mapPartial (fn x => if x > 5000 then SOME (x - 1) else NONE) xs) end)

val () = job "List.@" (fn n =>
  let val xs = numbers n in fn () => hd (xs @ xs) end)

val () = job "List.concat" (fn n =>
  let val xss = map (fn x => [x]) (numbers n) in fn () => hd (List.concat xss) end)

val () = job "List.rev" (fn n =>
  let val xs = numbers n in fn () => hd (rev xs) end)

val () = job "List.nth" (fn n =>
  let val xs = numbers n in fn () => List.nth (xs, n - 1) end)

val () = job "List.exists" (fn n =>
  let val xs = numbers n in fn () => if List.exists (fn x => x < 0) xs then 1 else 0 end)

val () = job "list equality" (fn n =>
  let val (xs, ys) = (numbers n, numbers n) in fn () => if xs = ys then 1 else 0 end)

val () = job "ListPair.zip" (fn n =>
  let val xs = numbers n in fn () => #2 (hd (ListPair.zip (xs, tl xs))) end)

val () = job "ListMergeSort.sort" (fn n =>
  let val xs = numbers n in fn () => List.last (ListMergeSort.sort op> xs) end)
