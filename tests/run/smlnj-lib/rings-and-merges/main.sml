fun line items = print (String.concatWith " " items ^ "\n")

(* A queue that wraps around, and then grows while it is wrapped. *)
val queue = Queue.mkQueue () : (int * string) Queue.queue
fun add numbers = app (fn i => Queue.enqueue (queue, (i, Int.toString i))) numbers
fun take count = line (List.tabulate (count, fn _ => #2 (Queue.dequeue queue)))
fun show () = line (Int.toString (Queue.length queue) ^ ":" :: map #2 (Queue.contents queue))
val () = (add [1, 2, 3]; take 2; add [4, 5, 6]; show (); add [7]; show (); take 5; show ())
val () = take 1 handle Queue.Dequeue => line ["Dequeue"]
val () = (add (List.tabulate (200, fn i => i)); Queue.delete (queue, fn (i, _) => i mod 50 > 0); show ())

(* Items that Lua holds as false, or as nothing. *)
val flags = Queue.mkQueue () : bool Queue.queue
val units = Queue.mkQueue () : unit Queue.queue
val () = app (fn flag => (Queue.enqueue (flags, flag); Queue.enqueue (units, ()))) [false, true, false, false, true]
val () = line (List.tabulate (5, fn _ => (Queue.dequeue units; Bool.toString (Queue.dequeue flags))))

(* Sorting agrees with insertion, which is stable, at every length around those where merging starts. *)
fun greater ((a, _) : int * int, (b, _) : int * int) = a > b
fun insert (x, y :: rest) = if greater (x, y) then y :: insert (x, rest) else x :: y :: rest
  | insert (x, []) = [x]
fun agrees key length =
  let val items = List.tabulate (length, fn i => (key i, i))
  in ListMergeSort.sort greater items = foldr insert [] items end
val () =
  line (map (fn key => Bool.toString (List.all (agrees key) (200 :: List.tabulate (45, fn n => n))))
    [fn i => i, fn i => ~i, fn i => ~i div 2, fn _ => 0, fn i => i * 37 mod 11, fn i => i * 7919 mod 10007])
