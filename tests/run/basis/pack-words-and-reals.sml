(* Words and reals are packed in either byte order, by element index, within bounds. *)
fun line items = print (String.concatWith " " items ^ "\n")
fun hex bytes = Word8Vector.foldr (fn (b, s) => StringCvt.padLeft #"0" 2 (Word8.toString b) ^ s) "" bytes

functor Words (P : PACK_WORD) =
struct
  val bytes = Word8Array.array (2 * P.bytesPerElem + 1, 0w0)
  val () = P.update (bytes, 1, 0wx8182838485868788)
  fun read i = LargeWord.toString (P.subVec (Word8Array.vector bytes, i)) handle Subscript => "Subscript"
  val () = line (hex (Word8Array.vector bytes) :: LargeWord.toString (P.subArrX (bytes, 1)) :: map read [1, 2, ~1, valOf Int.maxInt])
end
structure A = Words (PackWord16Big)
structure A = Words (PackWord32Little)
structure A = Words (PackWord64Big)

val () = line [hex (PackRealBig.toBytes ~1.5), hex (PackReal64Little.toBytes 0.1), hex (PackReal32Big.toBytes 0.1)]
val () = line [Real32.toString (PackReal32Little.fromBytes (Byte.stringToBytes "\000\000\032\065extra")),
               Real.toString (PackRealBig.fromBytes (Byte.stringToBytes "short")) handle Subscript => "Subscript"]
