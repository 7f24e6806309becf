structure Chars = PackedBytesFn (type elem = char)

val concat = Chars.concat
val implode = Chars.fromList
fun explode text = Chars.toList (text, 0, size text)
fun substring (text, start, count) = (Bounds.checkRange (size text, start, count); Chars.extract (text, start, count))
