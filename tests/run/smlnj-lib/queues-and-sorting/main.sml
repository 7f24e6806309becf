(* Fifo, Queue and ListMergeSort. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
val fifo = foldl (fn (x, q) => Fifo.enqueue (q, x)) Fifo.empty [1, 2, 3, 4]
val (rest, one) = Fifo.dequeue fifo
val longer = Fifo.enqueue (Fifo.enqueue (rest, 5), 6)
val () = row "fifo" (fn () => ints [one, Fifo.head longer, Fifo.length longer] ^ ints (Fifo.contents fifo) ^ ints (Fifo.contents (Fifo.map ~ longer)))
val () = row "folds" (fn () => ints (Fifo.foldl op :: [] longer) ^ ints (Fifo.foldr op :: [] longer))
val () = row "delete" (fn () => ints (Fifo.contents (Fifo.delete (longer, fn i => i = 5))))
val () = row "empty" (fn () => Fifo.head Fifo.empty)
val queue : int Queue.queue = Queue.mkQueue ()
val () = app (fn i => Queue.enqueue (queue, i)) [7, 8, 9]
val () = row "queue" (fn () => ints [Queue.dequeue queue, valOf (Queue.next queue), Queue.head queue, Queue.length queue])
val () = row "cleared" (fn () => (Queue.clear queue; Int.toString (Queue.dequeue queue)))
val () = app (fn list => row "stable by tens" (fn () => ints (ListMergeSort.sort (fn (a, b) => a div 10 > b div 10) list)))
  [[], [1], [31, 22, 21, 12, 11], [11, 12, 21, 22], [52, 13, 51, 42, 12, 41, 11, 50, 40], [30, 20, 10]]
val () = row "uniqueSort" (fn () => ints (ListMergeSort.uniqueSort Int.compare [3, 1, 3, 2, 1, 3]))
val () = row "sorted" (fn () => String.concatWith " " (map (Bool.toString o ListMergeSort.sorted op >) [[], [1, 1, 2], [1, 3, 2]]))
