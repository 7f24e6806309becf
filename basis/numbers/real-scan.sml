(* Scanners that take the text of a real from a stream, for a `fromString` to read. *)
structure RealScan :
sig
  (* A sign, digits and a fraction. *)
  val fixed : (string -> 'b option) -> (char, 'a) StringCvt.reader -> ('b, 'a) StringCvt.reader

  (* Also with an exponent, or an infinity or NaN. *)
  val general : (string -> 'b option) -> (char, 'a) StringCvt.reader -> ('b, 'a) StringCvt.reader
end =
struct
  fun digits getc source = NumberScan.digits StringCvt.DEC getc source

  fun sign getc source =
    case NumberScan.sign getc source of
      (true, rest) => ("-", rest)
    | (false, rest) => ("", rest)

  (* Extends a text by a letter or point, what `between` reads, and digits; or not at all if there are no digits. *)
  fun suffix (mark, between) getc (text, source) =
    case NumberScan.accept mark getc source of
      SOME afterMark =>
        let val (middle, start) = between afterMark
        in
          case digits getc start of
            ("", _) => (text, source)
          | (last, rest) => (text ^ _prim "CharToString" mark ^ middle ^ last, rest)
        end
    | NONE => (text, source)

  fun mantissa getc source = suffix (#".", fn rest => ("", rest)) getc (digits getc source)

  fun word letters getc source =
    case letters of
      [] => SOME source
    | letter :: others =>
        case NumberScan.accept letter getc source of
          SOME rest => word others getc rest
        | NONE => NONE

  fun nonFinite getc source =
    case (word [#"i", #"n", #"f"] getc source, word [#"n", #"a", #"n"] getc source) of
      (SOME rest, _) => ("inf", getOpt (word [#"i", #"n", #"i", #"t", #"y"] getc rest, rest))
    | (_, SOME rest) => ("nan", rest)
    | _ => ("", source)

  fun magnitude getc source =
    case mantissa getc source of
      ("", _) => nonFinite getc source
    | found => suffix (#"e", sign getc) getc found

  fun signed unsigned fromString getc source =
    let
      val (prefix, start) = sign getc (StringCvt.skipWS getc source)
      val (text, rest) = unsigned getc start
    in
      case fromString (prefix ^ text) of
        SOME value => SOME (value, rest)
      | NONE => NONE
    end

  fun fixed fromString getc source = signed mantissa fromString getc source
  fun general fromString getc source = signed magnitude fromString getc source
end
