structure WordKey =
struct
  type ord_key = word
  fun compare (a : word, b) = if a < b then LESS else if a = b then EQUAL else GREATER

  type hash_key = word
  val hashVal : word -> word = _prim "Convert"
  val sameKey : word * word -> bool = op =
end

structure WordRedBlackMap = BinaryMapFn (WordKey)
structure WordRedBlackSet = BinarySetFn (WordKey)
structure WordHashTable = HashTableFn (WordKey)
