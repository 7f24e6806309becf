(* Conversions between doubles and integers, apart from `Real` so that the top-level ones do not load it. *)
structure Rounding :
sig
  val realFloor : real -> real
  val realCeil : real -> real
  val realTrunc : real -> real
  val realRound : real -> real

  (* The argument has no fraction. *)
  val wholeToLargeInt : real -> Primitive.intinf

  val floor : real -> int
end =
struct
  val realFloor : real -> real = _lua pure "real_floor"
  val realCeil : real -> real = _lua pure "real_ceil"
  val realTrunc : real -> real = _lua pure "real_trunc"
  val realRound : real -> real = _lua pure "real_round"

  val wholeToLargeInt : real -> Primitive.intinf = _lua "big_from_real"

  fun floor (x : real) : int =
    if _prim "IsBig" 0 then _prim "Convert" (wholeToLargeInt (realFloor x))
    else _prim "Convert" (_lua "real_floor_to_int" x : Primitive.lua_int)
end

(* Conversions from integers, each with a single rounding. *)
functor IntToRealFn (type real) :
sig
  val fromLargeInt : Primitive.intinf -> real
  val fromInt : int -> real
end =
struct
  fun fromLargeInt (i : Primitive.intinf) : real =
    let
      val (leading : Primitive.int64, shift : Primitive.int64) = _lua pure "big_leading_bits" i
      val mantissa : real = _prim "Convert" leading
    in
      _prim "Convert" (_lua pure "real_ldexp" (mantissa, shift) : Primitive.real64)
    end

  fun fromInt (i : int) : real =
    if _prim "IsBig" i then fromLargeInt (_prim "Convert" i)
    else _prim "Convert" (_prim "Convert" i : Primitive.lua_int)
end

structure IntToReal = IntToRealFn (type real = real)

val real : int -> real = IntToReal.fromInt
val floor : real -> int = Rounding.floor
fun ceil (x : real) : int = floor (Rounding.realCeil x)
fun trunc (x : real) : int = if x < 0.0 then ceil x else floor x
fun round (x : real) : int = floor (Rounding.realRound x)
