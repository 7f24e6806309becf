(* Ordered maps and sets, by example and against sorted lists. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
fun order LESS = "<" | order EQUAL = "=" | order GREATER = ">"
structure M = RedBlackMapFn (type ord_key = string val compare = String.compare)
structure S = IntRedBlackSet
fun entries m = String.concatWith " " (map (fn (k, v) => k ^ "=" ^ Int.toString v) (M.listItemsi m))
val a = foldl M.insert' M.empty [("b", 2), ("a", 1), ("c", 0), ("c", 3)]
val b = foldl M.insert' M.empty [("d", 40), ("b", 20)]
val () = row "insertWith" (fn () => entries (M.insertWith op - (a, "c", 10)))
val () = row "lookup" (fn () => Int.toString (M.lookup (a, "z")))
val () = row "remove" (fn () => let val (m, v) = M.remove (a, "b") in entries m ^ " " ^ Int.toString v end)
val () = row "remove missing" (fn () => entries (#1 (M.remove (a, "z"))))
val () = row "union" (fn () => entries (M.unionWith op - (a, b)))
val () = row "intersect" (fn () => entries (M.intersectWith op - (a, b)))
val () = row "merge" (fn () => entries (M.mergeWith (fn (SOME _, SOME _) => NONE | (x, y) => SOME (getOpt (x, 0) - getOpt (y, 0))) (a, b)))
val () = row "filter and map" (fn () => entries (M.mapi (fn (k, v) => size k + v) (M.filter (fn v => v <> 2) a)))
val () = row "folds" (fn () => M.foldli (fn (k, _, s) => s ^ k) "" a ^ M.foldri (fn (k, _, s) => s ^ k) "" a)
val () = row "first" (fn () => #1 (valOf (M.firsti b)))
val () = row "collate" (fn () => concat (map (order o M.collate Int.compare) [(a, a), (a, b), (a, M.map ~ a), (M.empty, a)]))
val () = row "tests" (fn () => String.concatWith " " (map Bool.toString
  [M.equiv op = (a, a), M.equiv op = (a, b), M.extends op <= (a, M.singleton ("b", 5)), M.extends op <= (a, b), M.exists (fn v => v > 2) a, M.all (fn v => v > 2) a]))
val () = row "delete" (fn () => ints (S.toList (S.delete (S.singleton 1, 2))))
val () = row "minItem" (fn () => Int.toString (S.minItem S.empty))
val () = row "set" (fn () =>
  let val s = S.map (fn i => i div 2) (S.fromList [9, 1, 8, 4]) val (small, large) = S.partition (fn i => i < 3) s
  in ints (S.toList small) ^ ints (S.toList large) ^ ints [S.minItem s, S.maxItem s, valOf (S.find (fn i => i > 0) s)] end)
val seed = ref 1
fun random limit = (seed := (!seed * 1103 + 12345) mod 65521; !seed mod limit)
val universe = List.tabulate (120, fn i => i)
fun agrees _ =
  let
    fun sample () = List.tabulate (random 100, fn _ => random 120)
    val (xs, ys) = (sample (), sample ())
    val (x, y) = (S.fromList xs, S.fromList ys)
    fun has list i = List.exists (fn j => i = j) list
    fun model keep = List.filter (fn i => keep (has xs i, has ys i)) universe
    fun same (set, keep) = let val items = model keep in S.toList set = items andalso S.numItems set = length items end
  in
    List.all same
      [(S.union (x, y), fn (p, q) => p orelse q), (S.intersection (x, y), fn (p, q) => p andalso q),
       (S.difference (x, y), fn (p, q) => p andalso not q), (S.subtractList (x, ys), fn (p, q) => p andalso not q)]
    andalso S.disjoint (x, y) = null (model (fn (p, q) => p andalso q))
    andalso S.isSubset (x, y) = null (model (fn (p, q) => p andalso not q))
  end
val () = row "random sets" (fn () => Bool.toString (List.all agrees (List.tabulate (25, ignore))))
val comparisons = ref 0
structure Counted = RedBlackSetFn (type ord_key = int fun compare pair = (comparisons := !comparisons + 1; Int.compare pair))
val () = row "stays balanced" (fn () =>
  let
    val ascending = List.tabulate (4096, fn i => i)
    val set = Counted.subtractList (Counted.fromList ascending, List.filter (fn i => i mod 4 <> 0) ascending)
    fun depth i = (comparisons := 0; ignore (Counted.member (set, i)); !comparisons)
  in Bool.toString (List.all (fn i => depth i <= 24) ascending) end)
