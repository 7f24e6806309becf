structure HashString :
sig
  val hashString : string -> word
  val hashSubstring : substring -> word
end =
struct
  val hashRange : string * int * int -> word = _lua pure "bytes_hash"

  fun hashString text = hashRange (text, 0, size text)
  fun hashSubstring piece = hashRange (Substring.base piece)
end
