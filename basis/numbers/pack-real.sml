signature PACK_REAL =
sig
  type real

  val bytesPerElem : int
  val isBigEndian : bool
  val toBytes : real -> Word8Vector.vector
  val fromBytes : Word8Vector.vector -> real
  val subVec : Word8Vector.vector * int -> real
  val subArr : Word8Array.array * int -> real
  val update : Word8Array.array * int * real -> unit
end

(* Packs a real as the word that has its bits. *)
functor PackRealFn (type real structure Bits : PACK_WORD) : PACK_REAL where type real = real =
struct
  type real = real

  val bytesPerElem = Bits.bytesPerElem
  val isBigEndian = Bits.isBigEndian

  fun fromBits (bits : Primitive.word64) : real = _lua pure "real_from_bits" (bits, bytesPerElem)

  fun subVec element = fromBits (Bits.subVec element)
  fun subArr element = fromBits (Bits.subArr element)
  fun update (bytes, i, x : real) = Bits.update (bytes, i, _lua pure "real_to_bits" (x, bytesPerElem))

  fun fromBytes bytes = subVec (bytes, 0)

  fun toBytes x =
    let val bytes = Word8Array.array (bytesPerElem, 0w0)
    in update (bytes, 0, x); Word8Array.vector bytes end
end

structure PackReal32Big = PackRealFn (type real = Primitive.real32 structure Bits = PackWord32Big)
structure PackReal32Little = PackRealFn (type real = Primitive.real32 structure Bits = PackWord32Little)
structure PackReal64Big = PackRealFn (type real = Primitive.real64 structure Bits = PackWord64Big)
structure PackReal64Little = PackRealFn (type real = Primitive.real64 structure Bits = PackWord64Little)
structure PackRealBig = PackReal64Big
structure PackRealLittle = PackReal64Little
