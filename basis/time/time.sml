signature TIME =
sig
  eqtype time

  exception Time

  val zeroTime : time
  val fromReal : real -> time
  val toReal : time -> real

  val toSeconds : time -> Primitive.intinf
  val toMilliseconds : time -> Primitive.intinf
  val toMicroseconds : time -> Primitive.intinf
  val toNanoseconds : time -> Primitive.intinf
  val fromSeconds : Primitive.intinf -> time
  val fromMilliseconds : Primitive.intinf -> time
  val fromMicroseconds : Primitive.intinf -> time
  val fromNanoseconds : Primitive.intinf -> time

  val + : time * time -> time
  val - : time * time -> time

  val compare : time * time -> order
  val < : time * time -> bool
  val <= : time * time -> bool
  val > : time * time -> bool
  val >= : time * time -> bool

  val now : unit -> time

  val fmt : int -> time -> string
  val toString : time -> string
  val scan : (char, 'a) StringCvt.reader -> (time, 'a) StringCvt.reader
  val fromString : string -> time option
end

structure Time :> TIME =
struct
  (* Nanoseconds. Dates within 292 years of 1970 fit in a Lua integer. *)
  type time = Primitive.intinf

  exception Time

  val zeroTime : time = 0

  val quot : time * time -> time = _prim "Quot"
  fun powerOfTen (n : int) : time = _lua pure "big_pow" (10 : time, n)

  fun toSeconds t = quot (t, 1000000000)
  fun toMilliseconds t = quot (t, 1000000)
  fun toMicroseconds t = quot (t, 1000)
  fun toNanoseconds (t : time) = t
  fun fromSeconds n : time = n * 1000000000
  fun fromMilliseconds n : time = n * 1000000
  fun fromMicroseconds n : time = n * 1000
  fun fromNanoseconds n : time = n

  fun fromReal seconds =
    if abs seconds < 1.0 / 0.0 then
      let val whole = Rounding.realTrunc seconds
      in
        fromSeconds (Rounding.wholeToLargeInt whole)
        + Rounding.wholeToLargeInt (Rounding.realRound ((seconds - whole) * 1E9))
      end
    else raise Time

  fun toReal t = IntToReal.fromLargeInt t / 1E9

  fun now () = fromReal (_lua "wall_clock" ())

  fun fmt places (t : time) =
    if places < 0 then raise Size
    else
      let
        val known = if places < 9 then places else 9
        val unit = powerOfTen (9 - known)
        val rounded = (abs t + unit div 2) div unit
        val digits : time -> string = _lua pure "big_to_string"
        val whole = (if t < 0 then "~" else "") ^ digits (rounded div powerOfTen known)
        val fraction = StringCvt.padLeft #"0" known (digits (rounded mod powerOfTen known))
      in
        if places = 0 then whole else whole ^ "." ^ StringCvt.padRight #"0" places fraction
      end

  fun toString t = fmt 3 t

  (* The text has no exponent. Digits beyond nanoseconds are dropped. *)
  fun fromDecimal (text : string) =
    case _lua pure "read_decimal" text : bool * string * int of
      (_, "", _) => NONE
    | (negative, digits, point) =>
        let
          val kept : string = _lua pure "string_sub" (StringCvt.padRight #"0" (point + 9) digits, 1, point + 9)
          val t : time = _lua pure "big_from_digits" (kept, 10)
        in
          SOME (if negative then ~ t else t)
        end

  fun scan getc source = RealScan.fixed fromDecimal getc source
  fun fromString text = StringCvt.scanString scan text

  fun compare (a : time, b) = if a < b then LESS else if a > b then GREATER else EQUAL
  val op + : time * time -> time = op +
  val op - : time * time -> time = op -
  val op < : time * time -> bool = op <
  val op <= : time * time -> bool = op <=
  val op > : time * time -> bool = op >
  val op >= : time * time -> bool = op >=
end
