(* Wide characters and strings. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun order LESS = "<" | order EQUAL = "=" | order GREATER = ">"
fun wide codes = WideString.implode (map WideChar.chr codes)
val text = wide [0x41, 0xE9, 0x3E7, 0x20AC, 0x1F600]
val () = row "toString" (fn () => WideString.toString text)
val () = row "toCString" (fn () => WideString.toCString text)
val () = row "round trip" (fn () => Bool.toString (WideString.fromString (WideString.toString text) = SOME text))
val () = row "literal" (fn () => Bool.toString (WideString.substring (text, 3, 1) = "\u20AC"))
val () = row "sub" (fn () => Int.toString (WideString.size text) ^ " " ^ Int.toString (WideChar.ord (WideString.sub (text, 4))))
val () = row "past the end" (fn () => WideChar.toString (WideString.sub (text, 5)))
val () = row "past the last character" (fn () => WideChar.toString (WideChar.succ WideChar.maxChar))
val () = row "compare" (fn () => concat (map (fn (a, b) => order (WideString.compare (wide a, wide b))) [([0xFF], [0x100]), ([1, 0], [1]), ([0], [0])]))
(* The bytes of U+0100 also lie across U+0001 U+0000. *)
val () = row "position" (fn () => Int.toString (WideSubstring.size (#1 (WideSubstring.position (wide [0x100]) (WideSubstring.full (wide [1, 0, 0x100]))))))
val () = row "tokens" (fn () => WideString.toString (WideString.concatWith "-" (WideString.tokens WideChar.isSpace (WideString.map WideChar.toUpper " a\u20ACb  c"))))
val () = row "array" (fn () =>
  let val a = WideCharArray.array (3, #".")
  in WideCharArraySlice.copyVec {src = WideSubstring.extract (text, 3, NONE), dst = a, di = 1}; WideString.toString (WideCharArray.vector a) end)
