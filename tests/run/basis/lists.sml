(* List and ListPair: results, failures and the order of effects. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
fun order LESS = "<" | order EQUAL = "=" | order GREATER = ">"
val digits = [1, 2, 3, 4]
fun traced name f =
  let val seen = ref [] fun note i = (seen := i :: !seen; i)
  in row name (fn () => f note); print ("  saw " ^ ints (rev (!seen)) ^ "\n") end
fun odd i = i mod 2 = 1
val () = app (fn n => row ("take, drop, nth " ^ Int.toString n) (fn () =>
  ints (List.take (digits, n)) ^ ints (List.drop (digits, n)) ^ (Int.toString (List.nth (digits, n)) handle Subscript => "-"))) [~1, 0, 3, 4, 5]
val () = row "hd" (fn () => hd [])
val () = row "tl" (fn () => ints (tl []))
val () = row "last" (fn () => Int.toString (List.last digits) ^ (List.last [] handle Empty => "-"))
val () = row "concat" (fn () => ints (List.concat [[], [1], [], [2, 3], []]) ^ ints (List.concat []))
val () = row "append" (fn () => ints (digits @ [] @ [5]) ^ ints (List.revAppend (digits, [5])))
val () = row "tabulate" (fn () => ints (List.tabulate (~1, fn i => i)))
val () = row "collate" (fn () => concat (map (fn l => order (List.collate Int.compare (l, [1, 2]))) [[], [1], [1, 2], [1, 2, 0], [2]]))
val () = traced "map" (fn note => ints (map note digits))
val () = traced "tabulate" (fn note => ints (List.tabulate (3, note)))
val () = traced "foldl" (fn note => ints (foldl (fn (x, l) => note x :: l) [] digits))
val () = traced "foldr" (fn note => ints (foldr (fn (x, l) => note x :: l) [] digits))
val () = traced "filter" (fn note => ints (List.filter (odd o note) digits))
val () = traced "mapPartial" (fn note => ints (List.mapPartial (Option.filter odd o note) digits))
val () = traced "partition" (fn note => let val (a, b) = List.partition (odd o note) digits in ints a ^ ints b end)
val () = traced "find" (fn note => Int.toString (valOf (List.find (fn i => note i > 2) digits)))
val () = traced "all" (fn note => Bool.toString (List.all (odd o note) digits))
val () = traced "exists" (fn note => Bool.toString (List.exists (odd o note) digits))
val (even, uneven) = ((digits, [10, 20, 30, 40]), (digits, [10, 20]))
val () = row "unzip" (fn () => let val (a, b) = ListPair.unzip (ListPair.zip uneven) in ints a ^ ints b end)
val () = row "zipEq" (fn () => Int.toString (length (ListPair.zipEq uneven)))
val () = row "mapEq" (fn () => ints (ListPair.mapEq op + even) ^ (ints (ListPair.mapEq op + uneven) handle ListPair.UnequalLengths => "-"))
val () = traced "pair map" (fn note => ints (ListPair.map (note o op +) uneven))
val () = traced "pair app" (fn note => (ListPair.app (ignore o note o op +) uneven; ""))
val () = traced "pair foldl" (fn note => ints (ListPair.foldl (fn (x, y, l) => note x + y :: l) [] uneven))
val () = traced "pair foldr" (fn note => ints (ListPair.foldr (fn (x, y, l) => note x + y :: l) [] uneven))
val () = traced "pair foldrEq" (fn note => ints (ListPair.foldrEq (fn (x, y, l) => note x + y :: l) [] uneven))
val () = row "pair tests" (fn () => String.concatWith " " (map Bool.toString
  [ListPair.all op < uneven, ListPair.allEq op < uneven, ListPair.allEq op < even, ListPair.exists op > even]))
