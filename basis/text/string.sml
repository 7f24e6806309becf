structure String = StringFn (
  structure Packed = Chars
  val maxOrd = 0xFF
  fun fromAscii text = text
  val toString : string -> string = _lua pure "sml_escape_string"
  val toCString : string -> string = _lua pure "c_escape_string")
