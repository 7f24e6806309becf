(* The three layers, built for elements that are not bytes. *)
structure Prim = PrimIO
  (structure Vector = RealVector structure VectorSlice = RealVectorSlice
   structure Array = RealArray structure ArraySlice = RealArraySlice
   val someElem = 0.0 type pos = int val compare = Int.compare)
structure Stream = StreamIO
  (structure PrimIO = Prim structure Vector = RealVector structure VectorSlice = RealVectorSlice
   structure Array = RealArray structure ArraySlice = RealArraySlice val someElem = 0.0)
structure RealIO = ImperativeIO (structure StreamIO = Stream structure Vector = RealVector structure Array = RealArray)

fun say reals = print (String.concatWith " " (RealVector.foldr (fn (r, rest) => Real.toString r :: rest) [] reals) ^ "\n")

val ins = RealIO.mkInstream (Stream.mkInstream (Prim.openVector (RealVector.fromList [2.5, 3.5, 4.5]), RealVector.fromList [1.5]))
val () = say (RealVector.fromList [valOf (RealIO.lookahead ins), valOf (RealIO.input1 ins)])
val () = say (RealIO.inputN (ins, 2))
val () = say (RealIO.inputAll ins)

(* A writer of arrays that does not block is enough for the rest to be made from it. *)
val ready = ref false
fun writeArrNB slice = if !ready then (say (RealArraySlice.vector slice); SOME (RealArraySlice.length slice)) else NONE
val writer = Prim.augmentWriter (Prim.WR
  { name = "reals", chunkSize = 100, writeVec = NONE, writeArr = NONE, writeVecNB = NONE, writeArrNB = SOME writeArrNB
  , block = SOME (fn () => ready := true), canOutput = NONE, getPos = NONE, setPos = NONE, endPos = NONE
  , verifyPos = NONE, close = ignore, ioDesc = NONE })
val out = RealIO.mkOutstream (Stream.mkOutstream (writer, IO.BLOCK_BUF))
val () = (RealIO.output1 (out, 0.5); RealIO.output (out, RealVector.fromList [0.25]); RealIO.closeOut out)
