(* Hash tables and sets as they grow and collide, and atoms. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
exception Missing
val sort = ListMergeSort.sort (op > : int * int -> bool)
structure T = IntHashTable
val table : int T.hash_table = T.mkTable (0, Missing)
val () = app (fn i => T.insert table (i * 1024, i)) (List.tabulate (2000, fn i => i - 1000))
val () = row "grown" (fn () => ints [T.numItems table, T.lookup table ~2048, T.fold op + 0 table, foldl op + 0 (T.bucketSizes table)])
val () = row "missing" (fn () => Int.toString (T.lookup table 1))
val () = T.filter (fn v => abs v < 3) table
val copy = T.copy table
val () = (T.insert table (0, 7); T.modify (fn v => v * 2) table)
val () = row "remove" (fn () => ints [T.remove table 1024, T.numItems table] ^ ints (sort (T.listItems table)) ^ ints (sort (T.listItems copy)))
val () = row "remove again" (fn () => Int.toString (T.remove table 1024))
val () = row "clear" (fn () => (T.clear table; ints [T.numItems table] ^ Bool.toString (T.inDomain table 0)))
val colliding : (string, int) HashTable.hash_table = HashTable.mkTable (fn _ => 0w1, op =) (4, Missing)
val () = app (fn word => HashTable.insert colliding (word, 1 + getOpt (HashTable.find colliding word, 0))) (String.tokens Char.isSpace "a b c a b a d")
val () = row "collisions" (fn () => ints (HashTable.remove colliding "b" :: map (HashTable.lookup colliding) ["a", "c", "d"]))
structure Set = HashSetFn (type hash_key = int val hashVal = Word.fromInt val sameKey = op =)
val set = Set.mkFromList [3, 1, 4, 1, 5]
val () = row "set" (fn () => Bool.toString (Set.delete (set, 4)) ^ Bool.toString (Set.delete (set, 4)) ^ ints (sort (Set.toList (Set.map (fn i => i div 4) set))))
val () = row "hashes" (fn () => Bool.toString (List.all (fn n =>
  let val piece = Substring.substring ("abcdefghijkl", 2, n) in HashString.hashSubstring piece = HashString.hashString (Substring.string piece) end) [0, 1, 4, 7, 8]))
val atoms = map Atom.atom ["x", "y", "x"]
val () = row "atoms" (fn () => ints [AtomSet.numItems (AtomSet.fromList atoms)] ^ Bool.toString (Atom.same (hd atoms, Atom.atom' (Substring.full "x"))) ^ concat (map Atom.toString atoms))
