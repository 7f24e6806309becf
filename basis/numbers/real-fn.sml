(* Every real structure. A real of either size is held in a double, so the runtime's functions serve both. *)
functor RealFn
  (type real
   val bytes : int
   val precision : int
   val maxFinite : real
   val minPos : real
   val minNormalPos : real) : REAL where type real = real =
struct
  type real = real
  type double = Primitive.real64

  structure Math = MathFn (type real = real)
  structure FromInt = IntToRealFn (type real = real)

  val toLarge : real -> double = _prim "Convert"
  val nearest : double -> real = _prim "Convert"
  (* For a double that is known to need no rounding. *)
  val exact : double -> real = _prim "Cast"

  val radix = 2
  val precision = precision
  val maxFinite = maxFinite
  val minPos = minPos
  val minNormalPos = minNormalPos
  val zero = exact 0.0
  val posInf = exact (1.0 / 0.0)
  val negInf = exact (~1.0 / 0.0)

  fun digitCount (least : int, digits, default) =
    case digits of
      SOME n => if n < least then raise Size else _prim "Convert" n : Primitive.lua_int
    | NONE => default

  (* Far beyond the range of any real, and small enough for the runtime even if `int` is `IntInf.int`. *)
  fun clampExponent (exp : int) =
    if exp > 0x3FFFFFFF then 0x3FFFFFFF else if exp < ~0x3FFFFFFF then ~0x3FFFFFFF else exp

  (* Neighbours of the same sign have neighbouring bits. *)
  fun step (x : real, outward) : real =
    let val bits : Primitive.word64 = _lua pure "real_to_bits" (x, bytes)
    in _lua pure "real_from_bits" (if outward then bits + 0w1 else bits - 0w1, bytes) end

  val op + : real * real -> real = _prim "Add"
  val op - : real * real -> real = _prim "Sub"
  val op * : real * real -> real = _prim "Mul"
  val op / : real * real -> real = _prim "Divide"
  val rem : real * real -> real = _lua pure "math_fmod"
  fun *+ (a, b, c) = a * b + c
  fun *- (a, b, c) = a * b - c
  val ~ : real -> real = _prim "Neg"
  val abs : real -> real = _prim "Abs"

  val op < : real * real -> bool = _prim "Less"
  val op <= : real * real -> bool = _prim "LessEq"
  val op > : real * real -> bool = _prim "Greater"
  val op >= : real * real -> bool = _prim "GreaterEq"
  val == : real * real -> bool = _prim "Identical"
  fun != (x, y) = not (== (x, y))

  fun isNan x = != (x, x)
  fun isFinite x = negInf < x andalso x < posInf
  fun isNormal x = isFinite x andalso abs x >= minNormalPos
  fun unordered (x, y) = isNan x orelse isNan y
  fun ?= (x, y) = not (x < y orelse x > y)

  fun class x =
    if isNormal x then IEEEReal.NORMAL
    else if == (x, zero) then IEEEReal.ZERO
    else if isFinite x then IEEEReal.SUBNORMAL
    else if isNan x then IEEEReal.NAN
    else IEEEReal.INF

  fun checkFloat x = if isFinite x then x else if isNan x then raise Div else raise Overflow

  fun min (x, y) = if x <= y orelse isNan y then x else y
  fun max (x, y) = if x >= y orelse isNan y then x else y

  fun compare (x, y) =
    if x < y then LESS else if x > y then GREATER else if == (x, y) then EQUAL else raise IEEEReal.Unordered

  fun compareReal (x, y) =
    if x < y then IEEEReal.LESS
    else if x > y then IEEEReal.GREATER
    else if == (x, y) then IEEEReal.EQUAL
    else IEEEReal.UNORDERED

  fun sign x : int = if x > zero then 1 else if x < zero then ~1 else if isNan x then raise Domain else 0
  val signBit : real -> bool = _lua pure "real_sign_bit"
  fun sameSign (x, y) = signBit x = signBit y
  fun withSign (negative, x) = if signBit x = negative then x else ~ x
  fun copySign (x, y) = withSign (signBit y, x)

  fun realFloor x = exact (Rounding.realFloor (toLarge x))
  fun realCeil x = exact (Rounding.realCeil (toLarge x))
  fun realTrunc x = exact (Rounding.realTrunc (toLarge x))
  fun realRound x = exact (Rounding.realRound (toLarge x))
  val floor = fn x => floor (toLarge x)
  val ceil = fn x => ceil (toLarge x)
  val trunc = fn x => trunc (toLarge x)
  val round = fn x => round (toLarge x)

  fun toWhole IEEEReal.TO_NEAREST x = realRound x
    | toWhole IEEEReal.TO_NEGINF x = realFloor x
    | toWhole IEEEReal.TO_POSINF x = realCeil x
    | toWhole IEEEReal.TO_ZERO x = realTrunc x

  fun toInt mode x = floor (toWhole mode x)
  fun toLargeInt mode x = Rounding.wholeToLargeInt (toLarge (toWhole mode x))
  val fromInt = FromInt.fromInt
  val fromLargeInt = FromInt.fromLargeInt

  fun toManExp (x : real) =
    let val (man : real, exp : int) = _lua pure "real_frexp" x
    in {man, exp} end

  fun fromManExp {man : real, exp} = nearest (_lua pure "real_ldexp" (man, clampExponent exp))

  fun split x =
    let val whole = realTrunc x
    in {whole, frac = if == (x, whole) then copySign (zero, x) else x - whole} end

  fun realMod x = #frac (split x)

  fun nextAfter (x, target) =
    if unordered (x, target) then x + target
    else if == (x, target) then target
    else if not (isFinite x) then x
    else if == (x, zero) then copySign (minPos, target)
    else step (x, (target > x) = (x > zero))

  fun fromLarge mode large =
    let
      val x = nearest large
      val excess = exact (_prim "Sub" (toLarge x, large))
      fun down () = if excess > zero then nextAfter (x, negInf) else x
      fun up () = if excess < zero then nextAfter (x, posInf) else x
    in
      case mode of
        IEEEReal.TO_NEAREST => x
      | IEEEReal.TO_NEGINF => down ()
      | IEEEReal.TO_POSINF => up ()
      | IEEEReal.TO_ZERO => if x > zero then down () else up ()
    end

  fun toDecimal x =
    let
      val (digits, exp) =
        if isFinite x andalso != (x, zero) then _lua pure "shortest_decimal" (abs x, bytes) else ("", 0)
    in
      {class = class x, sign = signBit x, digits = DecimalDigits.fromString digits, exp}
    end

  fun fromDecimal ({class, sign, digits, exp} : IEEEReal.decimal_approx) =
    let
      fun magnitude IEEEReal.ZERO = zero
        | magnitude IEEEReal.INF = posInf
        | magnitude IEEEReal.NAN = posInf + negInf
        | magnitude _ = _lua pure "real_from_decimal" (DecimalDigits.toString digits, clampExponent exp, bytes)
    in
      if DecimalDigits.valid digits then SOME (withSign (sign, magnitude class)) else NONE
    end

  val toString : real -> string = _lua pure "real_to_string"

  fun fmt spec : real -> string =
    case spec of
      StringCvt.FIX places => let val n = digitCount (0, places, 6) in fn x => _lua pure "real_to_fixed" (x, n) end
    | StringCvt.SCI places => let val n = digitCount (0, places, 6) in fn x => _lua pure "real_to_scientific" (x, n) end
    | StringCvt.GEN digits => let val n = digitCount (1, digits, 12) in fn x => _lua pure "real_to_general" (x, n) end
    | StringCvt.EXACT => fn x => _lua pure "real_to_exact" (x, bytes)

  fun fromString (text : string) : real option = _lua pure "real_from_string" (text, bytes)
  fun scan getc source = RealScan.general fromString getc source
end
