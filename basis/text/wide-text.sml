structure WideText : TEXT =
struct
  structure Char = WideChar
  structure String = WideString
  structure Substring = WideSubstring
  structure CharVector = WideCharVector
  structure CharArray = WideCharArray
  structure CharVectorSlice = WideCharVectorSlice
  structure CharArraySlice = WideCharArraySlice
end
