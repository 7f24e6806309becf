structure HashString :
sig
  val hashString : string -> word
  val hashSubstring : substring -> word
end =
struct
  fun hashRange (range : string * int * int) : word = _prim "Convert" (_lua pure "bytes_hash" range : Primitive.word32)

  fun hashString text = hashRange (text, 0, size text)
  fun hashSubstring piece = hashRange (Substring.base piece)
end
