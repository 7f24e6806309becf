structure IntKey =
struct
  type ord_key = int
  fun compare (a : int, b) = if a < b then LESS else if a = b then EQUAL else GREATER

  type hash_key = int
  val hashVal : int -> word = _prim "Convert"
  val sameKey : int * int -> bool = op =
end

structure IntRedBlackMap = BinaryMapFn (IntKey)
structure IntRedBlackSet = BinarySetFn (IntKey)
structure IntHashTable = HashTableFn (IntKey)
