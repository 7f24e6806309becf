signature CHAR =
sig
  eqtype char
  eqtype string

  val minChar : char
  val maxChar : char
  val maxOrd : int
  val ord : char -> int
  val chr : int -> char
  val succ : char -> char
  val pred : char -> char
  val compare : char * char -> order
  val < : char * char -> bool
  val <= : char * char -> bool
  val > : char * char -> bool
  val >= : char * char -> bool
  val contains : string -> char -> bool
  val notContains : string -> char -> bool
  val isAscii : char -> bool
  val toLower : char -> char
  val toUpper : char -> char
  val isAlpha : char -> bool
  val isAlphaNum : char -> bool
  val isCntrl : char -> bool
  val isDigit : char -> bool
  val isGraph : char -> bool
  val isHexDigit : char -> bool
  val isLower : char -> bool
  val isPrint : char -> bool
  val isSpace : char -> bool
  val isPunct : char -> bool
  val isUpper : char -> bool
  val toString : char -> Primitive.string
  val scan : (Primitive.char, 'a) StringCvt.reader -> (char, 'a) StringCvt.reader
  val fromString : Primitive.string -> char option
  val toCString : char -> Primitive.string
  val fromCString : Primitive.string -> char option
end

functor CharFn (structure Packed : PACKED val maxOrd : int) : CHAR =
struct
  type char = Packed.elem
  type string = Packed.vector

  structure Class = CharClassFn (type char = char)
  open Class

  val ord = code
  val chr : int -> char = _prim "Convert"
  val maxOrd = maxOrd
  val minChar = fromCode 0
  val maxChar = fromCode maxOrd
  fun succ c = chr (Unchecked.next (ord c))
  fun pred c = chr (Unchecked.previous (ord c))

  fun contains text c = Packed.search (Packed.singleton c, (text, 0, Packed.length text)) >= 0
  fun notContains text c = not (contains text c)

  val toString : char -> Primitive.string = _lua pure "sml_escape"
  val toCString : char -> Primitive.string = _lua pure "c_escape"

  fun decoded (SOME (scanned, rest)) = SOME (fromCode scanned, rest)
    | decoded NONE = NONE

  fun scan getc source = decoded (Escapes.scanSml maxOrd getc source)
  fun fromString text = StringCvt.scanString scan text
  fun fromCString text = StringCvt.scanString (fn getc => decoded o Escapes.scanC maxOrd getc) text

  structure Order = TextOrderFn (type t = char)
  open Order
end
