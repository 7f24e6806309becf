(* Vectors held in Lua strings, their arrays and slices, and Byte. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
fun bytes v = ints (Word8Vector.foldr (fn (b, l) => Word8.toInt b :: l) [] v)
val v = Word8Vector.fromList [0w0, 0w127, 0w128, 0w255, 0w10]
val () = row "sub" (fn () => Word8.toString (Word8Vector.sub (v, 3) + 0w2) ^ (Word8.toString (Word8Vector.sub (v, ~1)) handle Subscript => "-"))
val () = row "update" (fn () => bytes (Word8Vector.update (v, 0, 0w1)) ^ bytes (Word8Vector.update (v, 4, 0w1)))
val () = row "mapi" (fn () => bytes (Word8Vector.mapi (fn (i, b) => b + Word8.fromInt i) v))
val () = row "equality" (fn () => Bool.toString (v = Word8Vector.concat [Word8Vector.fromList [], v]))
val middle = Word8VectorSlice.slice (v, 1, SOME 3)
val () = row "slice" (fn () => bytes (Word8VectorSlice.map Word8.notb middle) ^ bytes (Word8VectorSlice.concat [middle, middle]))
val () = app (fn di => row "copyVec" (fn () =>
  let val a = Word8Array.array (5, 0w1) in Word8ArraySlice.copyVec {src = middle, dst = a, di = di}; bytes (Word8Array.vector a) end)) [0, 2, 3]
val () = row "Byte" (fn () => String.toString (Byte.bytesToString v) ^ bytes (Byte.stringToBytes "az") ^ Byte.unpackStringVec (Word8VectorSlice.slice (Byte.stringToBytes "abc", 1, NONE)))
val () = row "packString" (fn () =>
  let val a = Word8Array.array (6, Byte.charToByte #".")
  in Byte.packString (a, 2, Substring.substring ("hello", 1, 3)); Byte.unpackString (Word8ArraySlice.slice (a, 1, NONE)) end)
val () = row "CharVector" (fn () => CharVector.tabulate (3, fn i => chr (65 + i)) ^ CharVector.tabulate (0, chr) ^ CharVector.map Char.toUpper "x")
val () = row "a slice is a substring" (fn () => Substring.string (CharVectorSlice.subslice (Substring.full "hello", 1, SOME 2)))
val () = row "CharArray" (fn () =>
  let val a = CharArray.fromList (explode "......")
  in CharArray.copyVec {src = "ab", dst = a, di = 4}; CharArray.update (a, 0, #"!"); CharArraySlice.vector (CharArraySlice.slice (a, 0, SOME 5)) end)
val () = row "CharArray2" (fn () => let val a = CharArray2.fromList [explode "ab", explode "cd"] in CharArray2.row (a, 1) ^ CharArray2.column (a, 1) end)
val () = row "RealArray" (fn () =>
  let val a = RealArray.tabulate (4, real) in Real.toString (RealVector.foldl op + 0.5 (RealArray.vector a)) ^ " " ^ Bool.toString (a = a) end)
val () = row "RealArray2" (fn () => let val a = RealArray2.array (2, 2, 1.5) in Real.toString (RealArray2.sub (a, 1, 1)) ^ " " ^ Bool.toString (a = a) end)
val () = row "BoolArray" (fn () => Int.toString (BoolArray.foldl (fn (b, n) => if b then n + 1 else n) 0 (BoolArray.tabulate (7, fn i => i > 2))))
