(* Two-dimensional arrays: traversal orders, regions and overlapping copies. *)
fun show name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
open Array2
fun grid () = tabulate RowMajor (3, 4, fn (i, j) => 10 * i + j)
fun cells order a = ints (rev (fold order op :: [] a))
fun vec v = ints (Vector.foldr op :: [] v)
fun region (a, i, j, h, w) = {base = a, row = i, col = j, nrows = h, ncols = w}
val () = show "orders" (fn () => cells RowMajor (grid ()) ^ cells ColMajor (grid ()))
val () = show "tabulate by columns" (fn () =>
  let val n = ref 0 in cells RowMajor (tabulate ColMajor (2, 3, fn _ => !n before n := !n + 1)) end)
val () = show "row and column" (fn () => vec (row (grid (), 2)) ^ vec (column (grid (), 3)))
val () = show "no such column" (fn () => vec (column (grid (), 4)))
val () = List.app (fn (i, j) => show "sub" (fn () => Int.toString (sub (grid (), i, j)))) [(2, 3), (0, 4), (3, 0), (1, ~1)]
val () = show "ragged" (fn () => cells RowMajor (fromList [[1, 2], [3]]))
val () = show "dimensions" (fn () => ints (List.concat (map (fn a => [nRows a, nCols a]) [fromList [], fromList [[], []], array (2, 5, 0)])))
val () = show "negative" (fn () => cells RowMajor (array (1, ~1, 0)))
val () = show "foldi" (fn () => ints (rev (foldi ColMajor (fn (i, j, x, l) => x :: j :: i :: l) [] (region (grid (), 1, 2, NONE, SOME 2)))))
val () = show "bad region" (fn () => (appi RowMajor ignore (region (grid (), 1, 2, SOME 3, NONE)); "done"))
val () = show "modifyi" (fn () => let val a = grid () in modifyi RowMajor (fn _ => 0) (region (a, 1, 1, SOME 1, NONE)); cells RowMajor a end)
val () = List.app (fn (i, j, k, l) => show "copy" (fn () =>
  let val a = grid () in copy {src = region (a, i, j, SOME 2, SOME 3), dst = a, dst_row = k, dst_col = l}; cells RowMajor a end))
  [(0, 0, 1, 1), (1, 1, 0, 0), (0, 0, 0, 1), (0, 1, 1, 0), (0, 0, 2, 0)]
val () = show "identity" (fn () => let val a = grid () in Bool.toString (a = a) ^ " " ^ Bool.toString (a = grid ()) end)
