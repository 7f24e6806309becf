functor PrimIO
  (structure Vector : MONO_VECTOR
   structure VectorSlice : MONO_VECTOR_SLICE
   structure Array : MONO_ARRAY
   structure ArraySlice : MONO_ARRAY_SLICE
   sharing type Vector.elem = VectorSlice.elem = Array.elem = ArraySlice.elem
   sharing type Vector.vector = VectorSlice.vector = Array.vector = ArraySlice.vector
   sharing type VectorSlice.slice = ArraySlice.vector_slice
   sharing type Array.array = ArraySlice.array
   val someElem : Vector.elem
   eqtype pos
   val compare : pos * pos -> order) : PRIM_IO =
struct
  type elem = Vector.elem
  type vector = Vector.vector
  type vector_slice = VectorSlice.slice
  type array = Array.array
  type array_slice = ArraySlice.slice

  type pos = pos
  val compare = compare

  datatype reader = RD of
    { name : string
    , chunkSize : int
    , readVec : (int -> vector) option
    , readArr : (array_slice -> int) option
    , readVecNB : (int -> vector option) option
    , readArrNB : (array_slice -> int option) option
    , block : (unit -> unit) option
    , canInput : (unit -> bool) option
    , avail : unit -> int option
    , getPos : (unit -> pos) option
    , setPos : (pos -> unit) option
    , endPos : (unit -> pos) option
    , verifyPos : (unit -> pos) option
    , close : unit -> unit
    , ioDesc : File.t option }

  datatype writer = WR of
    { name : string
    , chunkSize : int
    , writeVec : (vector_slice -> int) option
    , writeArr : (array_slice -> int) option
    , writeVecNB : (vector_slice -> int option) option
    , writeArrNB : (array_slice -> int option) option
    , block : (unit -> unit) option
    , canOutput : (unit -> bool) option
    , getPos : (unit -> pos) option
    , setPos : (pos -> unit) option
    , endPos : (unit -> pos) option
    , verifyPos : (unit -> pos) option
    , close : unit -> unit
    , ioDesc : File.t option }

  fun store slice vector =
    let val (array, start, _) = ArraySlice.base slice
    in Array.copyVec {src = vector, dst = array, di = start}; Vector.length vector end

  fun readArrFrom readVec slice = store slice (readVec (ArraySlice.length slice))

  (* A `close` function, and a check that fails once it has been called. *)
  fun closable name =
    let
      val closed = ref false
      fun check function =
        if !closed then raise IO.Io {name = name, function = function, cause = IO.ClosedStream} else ()
    in
      (fn () => closed := true, check)
    end

  fun vectorReader (name, vector) =
    let
      val (close, check) = closable name
      val index = ref 0
      fun remaining () = Vector.length vector - !index
      fun readVec wanted =
        let
          val () = (check "readVec"; if wanted < 0 then raise Size else ())
          val count = if wanted < remaining () then wanted else remaining ()
        in
          VectorSlice.vector (VectorSlice.slice (vector, !index, SOME count)) before index := !index + count
        end
      val readArr = readArrFrom readVec
    in
      RD { name = name, chunkSize = if remaining () > 0 then remaining () else 1
         , readVec = SOME readVec, readArr = SOME readArr
         , readVecNB = SOME (SOME o readVec), readArrNB = SOME (SOME o readArr)
         , block = SOME (fn () => check "block"), canInput = SOME (fn () => (check "canInput"; true))
         , avail = fn () => (check "avail"; SOME (remaining ()))
         , getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE, close = close, ioDesc = NONE }
    end

  fun openVector vector = vectorReader ("<vector>", vector)

  fun nullRd () = vectorReader ("<null>", Vector.fromList [])

  fun nullWr () =
    let
      val (close, check) = closable "<null>"
      fun writeVec slice = (check "writeVec"; VectorSlice.length slice)
      fun writeArr slice = (check "writeArr"; ArraySlice.length slice)
    in
      WR { name = "<null>", chunkSize = 1, writeVec = SOME writeVec, writeArr = SOME writeArr
         , writeVecNB = SOME (SOME o writeVec), writeArrNB = SOME (SOME o writeArr)
         , block = SOME (fn () => check "block"), canOutput = SOME (fn () => (check "canOutput"; true))
         , getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE, close = close, ioDesc = NONE }
    end

  fun either (NONE, second) = second
    | either (first, _) = first

  (* Makes a blocking operation from its non-blocking form, and the reverse, where one is missing. *)
  fun complete (blocking, nonblocking, block, isReady) =
    let
      fun waiting (attempt, block) x =
        case attempt x of SOME result => result | NONE => (block (); waiting (attempt, block) x)
      fun ifReady (operation, isReady) x = if isReady () then SOME (operation x) else NONE
      fun both combine (SOME a, SOME b) = SOME (combine (a, b))
        | both _ _ = NONE
    in
      (either (blocking, both waiting (nonblocking, block)), either (nonblocking, both ifReady (blocking, isReady)))
    end

  fun augmentReader (RD (reader as {readVec, readArr, readVecNB, readArrNB, block, canInput, ...})) =
    let
      fun scratch size = ArraySlice.full (Array.array (size, someElem))
      fun prefix slice count = ArraySlice.vector (ArraySlice.subslice (slice, 0, SOME count))
      fun readVecFrom readArr size = let val slice = scratch size in prefix slice (readArr slice) end
      fun readVecNBFrom readArr size = let val slice = scratch size in Option.map (prefix slice) (readArr slice) end
      fun readArrNBFrom readVec slice = Option.map (store slice) (readVec (ArraySlice.length slice))
      val (vec, vecNB) =
        complete ( either (readVec, Option.map readVecFrom readArr)
                 , either (readVecNB, Option.map readVecNBFrom readArrNB), block, canInput )
      val (arr, arrNB) =
        complete ( either (readArr, Option.map readArrFrom readVec)
                 , either (readArrNB, Option.map readArrNBFrom readVecNB), block, canInput )
    in
      RD { name = #name reader, chunkSize = #chunkSize reader
         , readVec = vec, readArr = arr, readVecNB = vecNB, readArrNB = arrNB
         , block = block, canInput = canInput, avail = #avail reader
         , getPos = #getPos reader, setPos = #setPos reader, endPos = #endPos reader, verifyPos = #verifyPos reader
         , close = #close reader, ioDesc = #ioDesc reader }
    end

  fun augmentWriter (WR (writer as {writeVec, writeArr, writeVecNB, writeArrNB, block, canOutput, ...})) =
    let
      fun toArray slice =
        ArraySlice.full (Array.tabulate (VectorSlice.length slice, fn i => VectorSlice.sub (slice, i)))
      fun toVector slice = VectorSlice.full (ArraySlice.vector slice)
      fun via convert operation = Option.map (fn write => write o convert) operation
      val (vec, vecNB) =
        complete
          (either (writeVec, via toArray writeArr), either (writeVecNB, via toArray writeArrNB), block, canOutput)
      val (arr, arrNB) =
        complete
          (either (writeArr, via toVector writeVec), either (writeArrNB, via toVector writeVecNB), block, canOutput)
    in
      WR { name = #name writer, chunkSize = #chunkSize writer
         , writeVec = vec, writeArr = arr, writeVecNB = vecNB, writeArrNB = arrNB
         , block = block, canOutput = canOutput
         , getPos = #getPos writer, setPos = #setPos writer, endPos = #endPos writer, verifyPos = #verifyPos writer
         , close = #close writer, ioDesc = #ioDesc writer }
    end
end
