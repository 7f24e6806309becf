structure IntKey =
struct
  type ord_key = int
  fun compare (a : int, b) = if a < b then LESS else if a = b then EQUAL else GREATER

  type hash_key = int
  (* A word may be narrower than an integer, whose high bits must count too. The modulus is a prime. *)
  fun hashVal (key : int) : word = _prim "Convert" (key mod 868675387)
  val sameKey : int * int -> bool = op =
end

structure IntRedBlackMap = BinaryMapFn (IntKey)
structure IntRedBlackSet = BinarySetFn (IntKey)
structure IntHashTable = HashTableFn (IntKey)
