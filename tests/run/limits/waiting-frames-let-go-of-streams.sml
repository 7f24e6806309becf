(* While a callee drains 40 MB of a lazy stream, no frame or dead closure of its caller holds the stream's head. *)
val collect : string -> real = Lua.import "collectgarbage"
fun heapIsSmall () = (ignore (collect "collect"); collect "count" < 10000.0)

datatype 'a lazy = Delayed of unit -> 'a | Forced of 'a
datatype cell = Cell of string * cell lazy ref
fun force r = case !r of Forced x => x | Delayed f => let val x = f () in r := Forced x; x end
val padding = CharVector.tabulate (10000, fn _ => #"x")
fun from i = ref (Delayed (fn () => Cell (padding ^ Int.toString i, from (i + 1))))

(* The second rule's call keeps it from becoming a loop in its caller. *)
fun drain (0, _) = heapIsSmall ()
  | drain (~1, stream) = not (drain (0, stream))
  | drain (n, stream) = let val Cell (_, rest) = force stream in drain (n - 1, rest) end

val kept = ref (fn () => 0)
fun report small = print (Bool.toString small ^ "\n")
fun afterPeeking () =
  let val stream = from 0
  in ignore (force stream); report (drain (4000, stream)) end
fun afterCapturing () =
  let val stream = from 0
  in
    kept := (fn () => let val Cell (text, _) = force stream in size text end);
    ignore (!kept ());
    kept := (fn () => 0);
    report (drain (4000, stream))
  end

(* Called as unknown functions, like the stream's own, so that all are on one cycle of the call graph. *)
val jobs = ref [afterPeeking, afterCapturing]
val () = (app (fn job => job ()) (!jobs); jobs := [])
