(* Reading characters as SML and C write them inside string literals. A character is given by its code, and an escape
   whose code passes `maxCode` is not read. *)
structure Escapes =
struct
  fun digitValue c =
    if CharClass.isDigit c then ord c - ord #"0"
    else if CharClass.isHexDigit c then ord (CharClass.toLower c) - ord #"a" + 10
    else 16

  fun number {radix, fewest, most} (maxCode, getc, source) =
    let
      fun finish (count, code, source) = if count < fewest then NONE else SOME (code, source)
      fun loop (count, code, source) =
        case if count < most then getc source else NONE of
          NONE => finish (count, code, source)
        | SOME (c, rest) =>
            if digitValue c >= radix then finish (count, code, source)
            else
              let val code = code * radix + digitValue c
              in if code > maxCode then NONE else loop (count + 1, code, rest) end
    in loop (0, 0, source) end

  (* The escapes that both languages have, where `c` follows the backslash. *)
  fun common (c, maxCode, getc, rest) =
    case c of
      #"a" => SOME (7, rest)
    | #"b" => SOME (8, rest)
    | #"t" => SOME (9, rest)
    | #"n" => SOME (10, rest)
    | #"v" => SOME (11, rest)
    | #"f" => SOME (12, rest)
    | #"r" => SOME (13, rest)
    | #"\\" => SOME (ord c, rest)
    | #"\"" => SOME (ord c, rest)
    | #"u" => number {radix = 16, fewest = 4, most = 4} (maxCode, getc, rest)
    | #"U" => number {radix = 16, fewest = 8, most = 8} (maxCode, getc, rest)
    | #"^" =>
        (case getc rest of
           SOME (c, rest) => if c >= #"@" andalso c <= #"_" then SOME (ord c - ord #"@", rest) else NONE
         | NONE => NONE)
    | _ => NONE

  fun character (escape, getc, source) =
    case getc source of
      NONE => NONE
    | SOME (#"\\", escaped) => (case getc escaped of SOME (c, rest) => escape (c, escaped, rest) | NONE => NONE)
    | SOME (c, rest) => if CharClass.isPrint c andalso c <> #"\"" then SOME (ord c, rest) else NONE

  (* Reads one run of white space between backslashes. *)
  fun gap (getc, source) =
    case getc source of
      SOME (#"\\", inside) =>
        (case (getc inside, getc (StringCvt.skipWS getc inside)) of
           (SOME (first, _), SOME (#"\\", rest)) => if CharClass.isSpace first then SOME rest else NONE
         | _ => NONE)
    | _ => NONE

  fun skipGaps (getc, source) = case gap (getc, source) of SOME rest => skipGaps (getc, rest) | NONE => source

  fun scanSml maxCode getc source =
    let
      fun escape (c, escaped, rest) =
        if CharClass.isDigit c then number {radix = 10, fewest = 3, most = 3} (maxCode, getc, escaped)
        else common (c, maxCode, getc, rest)
    in
      case character (escape, getc, skipGaps (getc, source)) of
        SOME (code, rest) => SOME (code, skipGaps (getc, rest))
      | NONE => NONE
    end

  fun scanC maxCode getc source =
    let
      fun escape (c, escaped, rest) =
        if CharClass.isDigit c then number {radix = 8, fewest = 1, most = 3} (maxCode, getc, escaped)
        else if c = #"x" then number {radix = 16, fewest = 1, most = Bounds.maxLen} (maxCode, getc, rest)
        else if c = #"?" orelse c = #"'" then SOME (ord c, rest)
        else common (c, maxCode, getc, rest)
    in character (escape, getc, source) end
end
