signature BYTE =
sig
  val byteToChar : Primitive.word8 -> char
  val charToByte : char -> Primitive.word8
  val bytesToString : Word8Vector.vector -> string
  val stringToBytes : string -> Word8Vector.vector
  val unpackStringVec : Word8VectorSlice.slice -> string
  val unpackString : Word8ArraySlice.slice -> string
  val packString : Word8Array.array * int * substring -> unit
end

(* A vector of bytes is a Lua string, so converting one costs nothing. *)
structure Byte : BYTE =
struct
  val byteToChar : Primitive.word8 -> char = _prim "Cast"
  val charToByte : char -> Primitive.word8 = _prim "Cast"
  val bytesToString : Word8Vector.vector -> string = _prim "Cast"
  val stringToBytes : string -> Word8Vector.vector = _prim "Cast"

  fun unpackStringVec slice = bytesToString (Word8VectorSlice.vector slice)
  fun unpackString slice = bytesToString (Word8ArraySlice.vector slice)
  fun packString (dst, di, text) = Word8Array.copyVec {src = stringToBytes (Substring.string text), dst = dst, di = di}
end
