signature INT_INF =
sig
  include INTEGER

  val divMod : int * int -> int * int
  val quotRem : int * int -> int * int
  val pow : int * Default.int -> int
  val log2 : int -> Default.int

  val orb : int * int -> int
  val xorb : int * int -> int
  val andb : int * int -> int
  val notb : int -> int
  val << : int * word -> int
  val ~>> : int * word -> int
end

structure LargeInt = IntegerFn (type int = Primitive.intinf)

structure IntInf : INT_INF =
struct
  type int = Primitive.intinf

  val divMod : int * int -> int * int = _lua "big_div_mod"
  val quotRem : int * int -> int * int = _lua "big_quot_rem"

  fun log2 (i : int) : Default.int =
    if i > 0 then _prim "Convert" (_lua pure "big_log2" i : Primitive.lua_int) else raise Domain

  val orb : int * int -> int = _lua pure "big_or"
  val xorb : int * int -> int = _lua pure "big_xor"
  val andb : int * int -> int = _lua pure "big_and"
  val notb : int -> int = _lua pure "big_not"
  val shiftLeft : int * int -> int = _lua "big_shift_left"
  fun << (i, bits : word) = shiftLeft (i, _prim "Convert" bits)
  fun ~>> (i : int, bits : word) : int = _lua pure "big_shift_right" (i, _prim "Convert" bits : int)

  fun pow (i : int, exponent : Default.int) : int =
    if i = 1 orelse i = ~1 then (if exponent mod 2 = 0 then 1 else i)
    else if exponent < 0 then (if i = 0 then raise Div else 0)
    else if i > 0 andalso andb (i, i - 1) = 0 then
      shiftLeft (1, LargeInt.fromInt (log2 i) * LargeInt.fromInt exponent)
    else _lua pure "big_pow" (i, _prim "Convert" exponent : Primitive.lua_int)

  open LargeInt
end
