(* The classes of characters, as in the C locale: nothing beyond ASCII belongs to any. *)
functor CharClassFn (type char) =
struct
  val code : char -> int = _prim "Convert"
  val fromCode : int -> char = _prim "Cast"

  fun from (c, low) = code c >= ord low
  fun upTo (c, high) = code c <= ord high
  fun within (c, low, high) = from (c, low) andalso upTo (c, high)

  fun isAscii c = upTo (c, #"\127")
  fun isDigit c = upTo (c, #"9") andalso from (c, #"0")
  fun isLower c = within (c, #"a", #"z")
  fun isUpper c = upTo (c, #"Z") andalso from (c, #"A")
  fun isAlpha c = if from (c, #"a") then upTo (c, #"z") else within (c, #"A", #"Z")
  fun isAlphaNum c = if from (c, #"A") then isAlpha c else isDigit c
  fun isHexDigit c = isDigit c orelse within (c, #"a", #"f") orelse within (c, #"A", #"F")
  fun isSpace c = upTo (c, #" ") andalso (from (c, #" ") orelse within (c, #"\t", #"\r"))
  fun isPrint c = within (c, #" ", #"~")
  fun isGraph c = within (c, #"!", #"~")
  fun isPunct c = isGraph c andalso not (isAlphaNum c)
  fun isCntrl c = code c < 32 orelse code c = 127

  fun toLower c = if isUpper c then fromCode (Unchecked.add (code c, 32)) else c
  fun toUpper c = if isLower c then fromCode (Unchecked.subtract (code c, 32)) else c
end

structure CharClass = CharClassFn (type char = char)
