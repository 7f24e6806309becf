structure BinPrimIO = PrimIO
  (structure Vector = Word8Vector
   structure VectorSlice = Word8VectorSlice
   structure Array = Word8Array
   structure ArraySlice = Word8ArraySlice
   val someElem = 0w0 : Primitive.word8
   type pos = Primitive.int64
   val compare = File.comparePositions)

signature BIN_IO =
sig
  include IMPERATIVE_IO
    where type StreamIO.vector = Word8Vector.vector
    where type StreamIO.elem = Primitive.word8
    where type StreamIO.reader = BinPrimIO.reader
    where type StreamIO.writer = BinPrimIO.writer
    where type StreamIO.pos = BinPrimIO.pos

  val openIn : string -> instream
  val openOut : string -> outstream
  val openAppend : string -> outstream
end

structure BinLayers = ByteIO
  (structure PrimIO = BinPrimIO
   structure Vector = Word8Vector
   structure VectorSlice = Word8VectorSlice
   fun at (bytes, index) = Byte.charToByte (Chars.at (Byte.bytesToString bytes, index))
   fun endsLine _ = false
   val toString = Byte.bytesToString
   val fromString = Byte.stringToBytes
   val toChar = Byte.byteToChar
   val fromChar = Byte.charToByte)

structure BinIO :> BIN_IO = BinLayers
