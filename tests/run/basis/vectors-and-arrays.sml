(* Polymorphic vectors, arrays and slices, with elements of one slot, several and none. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
fun order LESS = "<" | order EQUAL = "=" | order GREATER = ">"
fun vec v = ints (Vector.foldr op :: [] v)
val arr = vec o Array.vector
fun fresh () = Array.tabulate (5, fn i => i * 10)
val v = vector [1, 2, 3, 4, 5]
val () = row "update" (fn () => vec (Vector.update (v, 0, 9)) ^ vec (Vector.update (v, 4, 9)) ^ vec v)
val () = row "update past the end" (fn () => vec (Vector.update (v, 5, 9)))
val () = row "concat" (fn () => vec (Vector.concat [v, vector [], vector [6]]) ^ vec (Vector.concat []))
val () = row "mapi" (fn () => vec (Vector.mapi op * v))
val () = row "foldri" (fn () => ints (Vector.foldri (fn (i, x, l) => i :: x :: l) [] v))
val () = row "findi" (fn () => case Vector.findi (fn (_, x) => x > 3) v of SOME (i, x) => ints [i, x] | NONE => "none")
val () = row "collate" (fn () => concat (map (fn l => order (Vector.collate Int.compare (vector l, vector [1, 2]))) [[], [1, 2], [1, 2, 0], [0, 9, 9]]))
val () = row "equality" (fn () => String.concatWith " " (map Bool.toString
  [v = Vector.tabulate (5, fn i => i + 1), v = vector [], fresh () = fresh (), Array.vector (fresh ()) = Array.vector (fresh ())]))
val () = row "negative size" (fn () => arr (Array.array (~1, 0)))
val () = row "past maxLen" (fn () => vec (Vector.tabulate (Vector.maxLen + 1, fn _ => raise Match)))
val () = row "vector is a copy" (fn () => let val a = fresh () val copy = Array.vector a in Array.modify ~ a; vec copy ^ arr a end)
val () = app (fn di => row ("copyVec " ^ (if SOME di = Int.maxInt then "maxInt" else Int.toString di)) (fn () =>
  let val a = fresh () in Array.copyVec {src = vector [7, 8], dst = a, di = di}; arr a end)) [~1, 0, 3, 4, valOf Int.maxInt]
val () = app (fn di => row ("overlap " ^ Int.toString di) (fn () =>
  let val a = fresh () in ArraySlice.copy {src = ArraySlice.slice (a, 1, SOME 3), dst = a, di = di}; arr a end)) [0, 1, 2, 3]
val () = app (fn (i, n) => row "slice" (fn () => vec (VectorSlice.vector (VectorSlice.slice (v, i, n)))))
  [(0, NONE), (5, NONE), (6, NONE), (2, SOME 0), (2, SOME 3), (2, SOME 4), (2, SOME ~1), (1, Int.maxInt), (valOf Int.maxInt, SOME 1)]
val middle = VectorSlice.slice (v, 1, SOME 3)
val () = row "slice bounds" (fn () => Int.toString (VectorSlice.sub (middle, 3)))
val () = row "empty slice has no element" (fn () => Int.toString (Vector.sub (VectorSlice.vector (VectorSlice.subslice (middle, 1, SOME 0)), 0)))
val () = row "slice mapi" (fn () => vec (VectorSlice.mapi op + middle))
val () = row "slice concat" (fn () => vec (VectorSlice.concat [middle, VectorSlice.subslice (middle, 2, NONE)]))
val () = row "getItem" (fn () => case VectorSlice.getItem middle of
  SOME (x, rest) => let val (_, i, n) = VectorSlice.base rest in ints [x, i, n] end | NONE => "none")
val () = row "slice modifyi" (fn () => let val a = fresh () in ArraySlice.modifyi op + (ArraySlice.slice (a, 2, SOME 2)); arr a end)
val () = row "slice update" (fn () => (ArraySlice.update (ArraySlice.slice (fresh (), 2, SOME 2), 2, 0); "done"))
val () = row "pairs are not shared" (fn () =>
  let val a = Array.array (3, (1, 2)) val b = Array.array (3, (0, 0))
  in Array.copy {src = a, dst = b, di = 0}; Array.update (a, 1, (3, 4)); ints (map (fn t => Array.foldl (fn ((x, y), s) => s * 100 + x * 10 + y) 0 t) [a, b]) end)
val () = row "units" (fn () => Int.toString (Vector.foldl (fn ((), n) => n + 1) 0 (Vector.concat [vector [(), ()], Array.vector (Array.array (3, ()))])))
val () = row "false and NONE" (fn () =>
  Bool.toString (Vector.sub (Array.vector (Array.array (2, false)), 1)) ^ getOpt (Array.sub (Array.fromList [NONE, SOME "x"], 0), " none"))
