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

  (* Puts two parts that are in the order of their indices into the order high, low; and the reverse. *)
  fun ordered (a, b) = if isBigEndian then (a, b) else (b, a)

  (* Parts are put together in 32 bits, since a `Word64.word` is boxed on some targets. *)
  fun widen (byte : Word8.word) : Word32.word = _prim "Convert" byte

  fun join16 (a, b) =
    let val (high, low) = ordered (widen a, widen b) in Word32.orb (Word32.<< (high, 0w8), low) end

  fun join32 (a, b, c, d) =
    let val (high, low) = ordered (join16 (a, b), join16 (c, d))
    in Word32.toLarge (Word32.orb (Word32.<< (high, 0w16), low)) end

  (* `two` and `four` give that many bytes from an index. *)
  fun read (two, four, first) =
    if bytesPerElem = 2 then Word32.toLarge (join16 (two first))
    else if bytesPerElem = 4 then join32 (four first)
    else
      let val (high, low) = ordered (join32 (four first), join32 (four (Unchecked.add (first, 4))))
      in Word64.orb (Word64.<< (high, 0w32), low) end

  fun subVec (bytes, i) =
    let
      fun two first = _lua pure "string_byte" (bytes, Unchecked.next first, Unchecked.add (first, 2))
      fun four first = _lua pure "string_byte" (bytes, Unchecked.next first, Unchecked.add (first, 4))
    in read (two, four, start (Word8Vector.length bytes, i)) end

  fun subArr (bytes, i) =
    let
      fun at (first, offset) = Unchecked.arraySub (bytes, Unchecked.add (first, offset))
      fun two first = (at (first, 0), at (first, 1))
      fun four first = (at (first, 0), at (first, 1), at (first, 2), at (first, 3))
    in read (two, four, start (Word8Array.length bytes, i)) end

  fun extendSign (w : Word64.word) : Word64.word = _prim "ConvertSigned" (_prim "Convert" w : word)

  fun subVecX element = extendSign (subVec element)
  fun subArrX element = extendSign (subArr element)

  fun update (bytes, i, w) =
    let
      val first = start (Word8Array.length bytes, i)
      (* Stores the byte that has `k` less significant ones. *)
      fun put k =
        Unchecked.arrayUpdate
          ( bytes
          , Unchecked.add (first, if isBigEndian then bytesPerElem - 1 - k else k)
          , Word8.fromLarge (Word64.>> (w, Word.fromInt (8 * k))) )
    in
      put 0; put 1;
      if bytesPerElem > 2 then (put 2; put 3) else ();
      if bytesPerElem > 4 then (put 4; put 5; put 6; put 7) else ()
    end
end

structure PackWord16Big = PackWordFn (type word = Primitive.word16 val isBigEndian = true)
structure PackWord16Little = PackWordFn (type word = Primitive.word16 val isBigEndian = false)
structure PackWord32Big = PackWordFn (type word = Primitive.word32 val isBigEndian = true)
structure PackWord32Little = PackWordFn (type word = Primitive.word32 val isBigEndian = false)
structure PackWord64Big = PackWordFn (type word = Primitive.word64 val isBigEndian = true)
structure PackWord64Little = PackWordFn (type word = Primitive.word64 val isBigEndian = false)
