signature PACK_WORD =
sig
  val bytesPerElem : int
  val isBigEndian : bool
  val subVec : Word8Vector.vector * int -> Primitive.word64
  val subVecX : Word8Vector.vector * int -> Primitive.word64
  val subArr : Word8Array.array * int -> Primitive.word64
  val subArrX : Word8Array.array * int -> Primitive.word64
  val update : Word8Array.array * int * Primitive.word64 -> unit
end

functor PackWordFn (type word val isBigEndian : bool) : PACK_WORD =
struct
  val bytesPerElem = _prim "Width" (_prim "Convert" 0 : word) div 8
  val isBigEndian = isBigEndian

  (* The index of the first byte of element `i`. *)
  fun start (length, i) = if i < 0 orelse i >= length div bytesPerElem then raise Subscript else i * bytesPerElem

  (* How far byte `k` of an element is from its least significant bit. *)
  fun shift k = Word.fromInt (8 * (if isBigEndian then bytesPerElem - 1 - k else k))

  fun read (sub, length) (bytes, i) =
    let
      val first = start (length bytes, i)
      fun gather (k, w) =
        if k = bytesPerElem then w
        else gather (k + 1, Word64.orb (w, Word64.<< (Word8.toLarge (sub (bytes, first + k)), shift k)))
    in
      gather (0, 0w0)
    end

  fun extendSign (w : Word64.word) : Word64.word = _prim "ConvertSigned" (_prim "Convert" w : word)

  fun subVec element = read (Word8Vector.sub, Word8Vector.length) element
  fun subArr element = read (Word8Array.sub, Word8Array.length) element
  fun subVecX element = extendSign (subVec element)
  fun subArrX element = extendSign (subArr element)

  fun update (bytes, i, w) =
    let
      val first = start (Word8Array.length bytes, i)
      fun scatter k =
        if k = bytesPerElem then ()
        else (Word8Array.update (bytes, first + k, Word8.fromLarge (Word64.>> (w, shift k))); scatter (k + 1))
    in
      scatter 0
    end
end

structure PackWord16Big = PackWordFn (type word = Primitive.word16 val isBigEndian = true)
structure PackWord16Little = PackWordFn (type word = Primitive.word16 val isBigEndian = false)
structure PackWord32Big = PackWordFn (type word = Primitive.word32 val isBigEndian = true)
structure PackWord32Little = PackWordFn (type word = Primitive.word32 val isBigEndian = false)
structure PackWord64Big = PackWordFn (type word = Primitive.word64 val isBigEndian = true)
structure PackWord64Little = PackWordFn (type word = Primitive.word64 val isBigEndian = false)
