(* The SML/NJ library's maps against a persistent red-black tree, and its mutable collections against Lua's tables. *)

val () = job "IntRedBlackMap.insert, lookup" (fn n =>
  let val keys = numbers n
  in fn () =>
       let val map = foldl (fn (key, map) => IntRedBlackMap.insert (map, key, key)) IntRedBlackMap.empty keys
       in foldl (fn (key, sum) => sum + IntRedBlackMap.lookup (map, key)) 0 keys
       end
  end)

val () = job "IntHashTable.insert, lookup" (fn n =>
  let val keys = numbers n
  in fn () =>
       let val table = IntHashTable.mkTable (8, Fail "absent")
       in app (fn key => IntHashTable.insert table (key, key)) keys;
          foldl (fn (key, sum) => sum + IntHashTable.lookup table key) 0 keys
       end
  end)

val () = job "HashTable, string keys" (fn n =>
  let val keys = map Int.toString (numbers n)
  in fn () =>
       let val table = HashTable.mkTable (HashString.hashString, op=) (8, Fail "absent")
       in app (fn key => HashTable.insert table (key, size key)) keys;
          foldl (fn (key, sum) => sum + HashTable.lookup table key) 0 keys
       end
  end)

val () = job "Queue.enqueue, dequeue" (fn n =>
  let val keys = numbers n
  in fn () =>
       let val queue = Queue.mkQueue ()
       in app (fn key => Queue.enqueue (queue, key)) keys;
          foldl (fn (_, sum) => sum + Queue.dequeue queue) 0 keys
       end
  end)
