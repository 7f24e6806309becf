(* `print` follows `stdOut` wherever it is sent, and a stream buffers as its mode says. *)
structure S = TextIO.StreamIO

val log = ref []
fun writer accept =
  TextPrimIO.WR
    { name = "log", chunkSize = 64, writeVec = SOME accept, writeArr = NONE, writeVecNB = NONE, writeArrNB = NONE
    , block = NONE, canOutput = NONE, getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE
    , close = fn () => log := "<close>" :: !log, ioDesc = NONE }
fun threeAtATime slice =
  let val count = Int.min (3, CharVectorSlice.length slice)
  in log := CharVectorSlice.vector (CharVectorSlice.subslice (slice, 0, SOME count)) :: !log; count end
fun report label = (print (label ^ ": " ^ String.toString (concat (rev (!log))) ^ "\n"); log := [])

val () = (TextIO.output (TextIO.stdOut, "in "); print "order"; TextIO.output1 (TextIO.stdOut, #"\n"))

val original = TextIO.getOutstream TextIO.stdOut
val () = TextIO.setOutstream (TextIO.stdOut, S.mkOutstream (writer threeAtATime, IO.BLOCK_BUF))
val () = (print "caught "; TextIO.output (TextIO.stdOut, "too"); S.output (original, "not caught\n"))
val () = (TextIO.setOutstream (TextIO.stdOut, original); report "redirected")

val out = S.mkOutstream (writer threeAtATime, IO.BLOCK_BUF)
val () = (S.output (out, "block\n"); report "block")
val () = (S.setBufferMode (out, IO.NO_BUF); S.output1 (out, #"!"); report "none")
val () = (S.setBufferMode (out, IO.LINE_BUF); S.output (out, "part"); report "part of a line")
val () = (S.output (out, "\n"); report "line")
val () = (S.output (out, "last"); S.closeOut out; S.closeOut out; report "closed")
val () = S.output (out, "x") handle IO.Io {cause = IO.ClosedStream, ...} => print "refused\n"
val () = ignore (S.getPosOut (S.mkOutstream (writer threeAtATime, IO.NO_BUF)))
  handle IO.Io {cause = IO.RandomAccessNotSupported, ...} => print "no positions\n"

(* Nothing flushes this stream but the end of the program. *)
val late = S.mkOutstream (writer (fn slice => (print (CharVectorSlice.vector slice); CharVectorSlice.length slice)), IO.BLOCK_BUF)
val () = S.output (late, "flushed at exit\n")
