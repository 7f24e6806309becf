signature IEEE_REAL =
sig
  exception Unordered

  datatype real_order = LESS | EQUAL | GREATER | UNORDERED
  datatype float_class = NAN | INF | ZERO | NORMAL | SUBNORMAL
  datatype rounding_mode = TO_NEAREST | TO_NEGINF | TO_POSINF | TO_ZERO

  val setRoundingMode : rounding_mode -> unit
  val getRoundingMode : unit -> rounding_mode

  type decimal_approx = {class : float_class, sign : bool, digits : int list, exp : int}

  val toString : decimal_approx -> string
  val scan : (char, 'a) StringCvt.reader -> (decimal_approx, 'a) StringCvt.reader
  val fromString : string -> decimal_approx option
end

(* The digits of a `decimal_approx`, to and from the strings that the runtime uses. *)
structure DecimalDigits :
sig
  val valid : int list -> bool
  val toString : int list -> string
  val fromString : string -> int list
end =
struct
  fun valid [] = true
    | valid (digit :: others) = 0 <= digit andalso digit <= 9 andalso valid others

  val toString : int list -> string = _lua pure "digit_list_to_string"
  val fromString : string -> int list = _lua pure "digit_list_from_string"
end

structure IEEEReal : IEEE_REAL =
struct
  exception Unordered

  datatype real_order = LESS | EQUAL | GREATER | UNORDERED
  datatype float_class = NAN | INF | ZERO | NORMAL | SUBNORMAL
  datatype rounding_mode = TO_NEAREST | TO_NEGINF | TO_POSINF | TO_ZERO

  fun setRoundingMode TO_NEAREST = ()
    | setRoundingMode _ = raise Fail "IEEEReal.setRoundingMode: Lua can only round to nearest"

  fun getRoundingMode () = TO_NEAREST

  type decimal_approx = {class : float_class, sign : bool, digits : int list, exp : int}

  fun toString ({class, sign, digits, exp} : decimal_approx) =
    (if sign then "~" else "")
    ^ (case class of
         ZERO => "0.0"
       | INF => "inf"
       | NAN => "nan"
       | _ => "0." ^ DecimalDigits.toString digits ^ (if exp = 0 then "" else "E" ^ Int.toString exp))

  fun fromString (text : string) =
    let
      val (sign, digits, point : Primitive.lua_int) = _lua pure "read_decimal" text
      fun digitless class = SOME {class, sign, digits = [], exp = 0}
    in
      case digits of
        "" => NONE
      | "inf" => digitless INF
      | "nan" => digitless NAN
      | _ =>
          case _lua pure "trim_decimal" (digits, point) : string * Primitive.lua_int of
            ("", _) => digitless ZERO
          | (digits, point) =>
              (* Such an exponent may not fit in `int`, and is far outside the range of any real. *)
              if abs point > 0x7FFFFFFF then digitless (if point > 0 then INF else ZERO)
              else
                SOME {class = NORMAL, sign, digits = DecimalDigits.fromString digits, exp = _prim "Convert" point}
    end

  fun scan getc source = RealScan.general fromString getc source
end
