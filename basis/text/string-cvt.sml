signature STRING_CVT =
sig
  datatype radix = BIN | OCT | DEC | HEX
  datatype realfmt = SCI of int option | FIX of int option | GEN of int option | EXACT
  type ('a, 'b) reader = 'b -> ('a * 'b) option

  val padLeft : char -> int -> string -> string
  val padRight : char -> int -> string -> string
  val splitl : (char -> bool) -> (char, 'a) reader -> 'a -> string * 'a
  val takel : (char -> bool) -> (char, 'a) reader -> 'a -> string
  val dropl : (char -> bool) -> (char, 'a) reader -> 'a -> 'a
  val skipWS : (char, 'a) reader -> 'a -> 'a

  type cs
  val scanString : ((char, cs) reader -> ('a, cs) reader) -> string -> 'a option
end

structure StringCvt :> STRING_CVT =
struct
  datatype radix = BIN | OCT | DEC | HEX
  datatype realfmt = SCI of int option | FIX of int option | GEN of int option | EXACT
  type ('a, 'b) reader = 'b -> ('a * 'b) option

  val replicate : string * int -> string = _lua pure "string_rep"

  fun padding (fill, width, text) =
    if width <= size text then ""
    else if width > Bounds.maxLen then raise Size
    else replicate (str fill, Unchecked.subtract (width, size text))

  fun padLeft fill width text = padding (fill, width, text) ^ text
  fun padRight fill width text = text ^ padding (fill, width, text)

  (* With the rest set aside, the list is built front to back by a loop. *)
  fun splitl wanted getc source =
    let
      val rest = ref source
      fun loop () =
        case getc (!rest) of
          SOME (c, after) => if wanted c then (rest := after; c :: loop ()) else []
        | NONE => []
      val taken = implode (loop ())
    in (taken, !rest) end

  fun takel wanted getc source = #1 (splitl wanted getc source)

  fun dropl unwanted getc source =
    let
      fun loop source =
        case getc source of
          SOME (c, rest) => if unwanted c then loop rest else source
        | NONE => source
    in loop source end

  fun skipWS getc source = dropl CharClass.isSpace getc source

  type cs = int

  fun scanString scan text =
    let fun getc i = if i < size text then SOME (Chars.at (text, i), Unchecked.next i) else NONE
    in case scan getc 0 of SOME (value, _) => SOME value | NONE => NONE end
end
