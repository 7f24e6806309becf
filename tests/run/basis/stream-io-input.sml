(* Functional streams remember what they have read, ends of stream included. *)
structure S = TextIO.StreamIO
fun say text = print (String.toString text ^ "\n")

fun scripted chunks =
  let
    val rest = ref chunks
    fun readVec _ = case !rest of [] => "" | "!" :: _ => raise Domain | chunk :: more => (rest := more; chunk)
  in
    TextPrimIO.RD
      { name = "script", chunkSize = 8, readVec = SOME readVec, readArr = NONE, readVecNB = NONE, readArrNB = NONE
      , block = NONE, canInput = NONE, avail = fn () => NONE, getPos = NONE, setPos = NONE, endPos = NONE
      , verifyPos = NONE, close = fn () => say "reader closed", ioDesc = NONE }
  end

val start = S.mkInstream (scripted ["bc", "d\ne", "", "fg"], "a")
val (first, afterEnd) = S.inputAll start
val () = say first
val () = say (#1 (S.inputAll afterEnd))
val () = say (#1 (S.inputN (start, 4)))
val () = say (#1 (valOf (S.inputLine start)))
val atEnd = #2 (S.inputN (start, 6))
val () = say (Bool.toString (S.endOfStream atEnd) ^ " " ^ Bool.toString (isSome (S.input1 atEnd)))
val () = (S.closeIn start; S.closeIn afterEnd; say (#1 (S.inputAll start)))

(* Looking at an end of stream does not consume it, but reading does. *)
val ins = TextIO.mkInstream (S.mkInstream (scripted ["x", "", "yz"], ""))
val () = say (TextIO.inputN (ins, 1) ^ " " ^ Bool.toString (TextIO.endOfStream ins))
val () = say (Bool.toString (S.endOfStream (TextIO.getInstream ins)))
val () = say (Bool.toString (isSome (TextIO.input1 ins)) ^ " " ^ TextIO.inputAll ins)

val truncated = S.mkInstream (scripted ["ab", "cd", "ef"], "")
val _ = S.inputN (truncated, 3)
val () = say (#2 (S.getReader (#2 (valOf (S.input1 truncated)))))
val () = say (#1 (S.inputAll truncated))
val () = ignore (S.getReader truncated) handle IO.Io {cause = IO.ClosedStream, ...} => say "truncated"

val () = ignore (S.input (S.mkInstream (scripted ["!"], ""))) handle IO.Io {name, cause = Domain, ...} => say name

(* A file keeps its place when the stream layer is put beneath it. *)
val path = OS.FileSys.tmpName ()
val out = BinIO.openOut path
val () = BinIO.output (out, Byte.stringToBytes "0123")
val mark = BinIO.getPosOut out
val () = (BinIO.output (out, Byte.stringToBytes "456789"); BinIO.setPosOut (out, mark); BinIO.output1 (out, 0wx2D))
val () = (say (Position.toString (BinIO.StreamIO.filePosOut mark)); BinIO.closeOut out)
val file = BinIO.openIn path
val _ = BinIO.inputN (file, 3)
val saved = BinIO.getInstream file
val () = say (Byte.bytesToString (BinIO.inputN (file, 4)))
val () = say (Position.toString (BinIO.StreamIO.filePosIn (BinIO.getInstream file)))
val () = (BinIO.setInstream (file, saved); say (Byte.bytesToString (BinIO.inputAll file)))
val () = (BinIO.closeIn file; OS.FileSys.remove path)
