structure WideChar = CharFn (structure Packed = WideChars val maxOrd = 0x10FFFF)

structure WideString = StringFn (
  structure Packed = WideChars
  val maxOrd = WideChar.maxOrd
  fun fromAscii text = WideChars.fromList (map (WideChar.chr o ord) (explode text))
  fun escapeWith escape text = concat (map escape (WideChars.toList (text, 0, WideChars.length text)))
  fun toString text = escapeWith WideChar.toString text
  fun toCString text = escapeWith WideChar.toCString text)

structure WideCharSlices = TextSlicesFn (WideChars)

structure WideSubstring = WideCharSlices.Substring
structure WideCharVectorSlice = WideCharSlices.Slice
