(* Each integer and word structure has its own width, in its limits, conversions and text. *)
fun attempt f x = f x handle e => exnName e
fun line items = print (String.concatWith " " items ^ "\n")

functor Integer (I : INTEGER) =
struct
  val least = valOf I.minInt and greatest = valOf I.maxInt
  fun read radix = attempt (fn s => I.toString (valOf (StringCvt.scanString (I.scan radix) s)))
  val () = line
    [Int.toString (valOf I.precision), I.toString least, I.toString greatest, I.fmt StringCvt.HEX least,
     I.fmt StringCvt.OCT greatest, I.fmt StringCvt.BIN (I.fromInt ~5), read StringCvt.HEX (I.fmt StringCvt.HEX least),
     read StringCvt.DEC (LargeInt.toString (I.toLarge greatest + 1)),
     attempt (I.toString o valOf o I.fromString) (LargeInt.toString (I.toLarge least - 1)),
     attempt (I.toString o valOf o I.fromString) " -00000000000000000000000012 "]
end
structure A = Integer (Int8)
structure A = Integer (Int16)
structure A = Integer (Int31)
structure A = Integer (Int32)
structure A = Integer (Int64)

functor Word (W : WORD) =
struct
  val ones = W.notb (W.fromInt 0)
  val top = W.<< (W.fromInt 1, Word.fromInt (W.wordSize - 1))
  val () = line
    [Int.toString W.wordSize, W.toString ones, W.fmt StringCvt.DEC ones, W.fmt StringCvt.OCT top,
     Int.toString (size (W.fmt StringCvt.BIN top)), LargeInt.toString (W.toLargeIntX top),
     LargeWord.toString (W.toLargeX top), W.toString (W.~>> (top, 0w3)), W.toString (W.div (ones, W.fromInt 7)),
     W.toString (W.mod (ones, top)), W.toString (W.fromLargeInt ~0x10000000000000002), W.toString (W.max (top, W.fromInt 1)),
     attempt (W.toString o valOf o W.fromString) (LargeInt.fmt StringCvt.HEX (W.toLargeInt ones + 1))]
end
structure A = Word (Word8)
structure A = Word (Word16)
structure A = Word (Word31)
structure A = Word (Word32)
structure A = Word (Word64)
