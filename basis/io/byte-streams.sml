(* Text and binary streams differ only in their types: the vectors of both are Lua strings. *)
signature BYTE_PARTS =
sig
  include STREAM_PARTS where type PrimIO.pos = Primitive.int64

  val toString : Vector.vector -> string
  val fromString : string -> Vector.vector
  val toChar : Vector.elem -> char
  val fromChar : char -> Vector.elem
end

(* The stream layer, and readers and writers for files. *)
functor ByteStreams (Parts : BYTE_PARTS) =
struct
  structure Layer = Streams (Parts)
  open Layer Parts

  fun position (file, function) = File.seek (file, function, File.Here, 0)

  fun endPosition file =
    let val saved = position (file, "endPos")
    in File.seek (file, "endPos", File.End, 0) before ignore (File.seek (file, "endPos", File.Start, saved)) end

  fun positions file =
    if File.canSeek file then
      ( SOME (fn () => position (file, "getPos"))
      , SOME (fn pos => ignore (File.seek (file, "setPos", File.Start, pos)))
      , SOME (fn () => endPosition file) )
    else (NONE, NONE, NONE)

  fun reader (file, name) =
    let
      val (getPos, setPos, endPos) = positions file
      fun readVec count = fromString (File.readAtMost (file, "readVec", count))
      fun ifOnDisk operation = if File.isOnDisk file then SOME operation else NONE
      fun avail () =
        if File.isOnDisk file then
          SOME (_prim "Convert" (endPosition file - position (file, "avail")) : int) handle Overflow => NONE
        else NONE
    in
      PrimIO.augmentReader (PrimIO.RD
        { name = name, chunkSize = File.blockSize, readVec = SOME readVec, readArr = NONE
        , readVecNB = NONE, readArrNB = NONE
        , block = ifOnDisk ignore, canInput = ifOnDisk (fn () => true), avail = avail
        , getPos = getPos, setPos = setPos, endPos = endPos, verifyPos = getPos
        , close = fn () => File.close (file, "close"), ioDesc = SOME file })
    end

  fun direct (reader as PrimIO.RD {readVec, readVecNB, ...}) = Input.over (reader, readVec, readVecNB, Input.empty)

  (* Input that was read ahead goes back to a file on disk, where it has a position. A pipe is read by whole lines,
     which is much faster than its reader's way of stopping at a count. *)
  fun fileInstream (file, readAhead) =
    let
      val reader = reader (file, File.name file)
      fun readLine _ = fromString (File.readLine (file, "input"))
    in
      if File.isOnDisk file then
        (ignore (File.seek (file, "getInstream", File.Here, _prim "Convert" (~ (size readAhead)))); direct reader)
      else Input.over (reader, SOME readLine, NONE, fromString readAhead)
    end

  fun writer (file, name, chunkSize) =
    let
      val (getPos, setPos, endPos) = positions file
      fun writeVec slice =
        ( File.write (file, "writeVec", toString (VectorSlice.vector slice))
        ; File.flush (file, "writeVec")
        ; VectorSlice.length slice )
    in
      PrimIO.augmentWriter (PrimIO.WR
        { name = name, chunkSize = chunkSize, writeVec = SOME writeVec, writeArr = NONE
        , writeVecNB = NONE, writeArrNB = NONE, block = NONE, canOutput = NONE
        , getPos = getPos, setPos = setPos, endPos = endPos, verifyPos = getPos
        , close = fn () => File.close (file, "close"), ioDesc = SOME file })
    end
end
