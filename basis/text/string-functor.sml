signature STRING =
sig
  eqtype string
  eqtype char

  val maxSize : int
  val size : string -> int
  val sub : string * int -> char
  val extract : string * int * int option -> string
  val substring : string * int * int -> string
  val ^ : string * string -> string
  val concat : string list -> string
  val concatWith : string -> string list -> string
  val str : char -> string
  val implode : char list -> string
  val explode : string -> char list
  val map : (char -> char) -> string -> string
  val translate : (char -> string) -> string -> string
  val tokens : (char -> bool) -> string -> string list
  val fields : (char -> bool) -> string -> string list
  val isPrefix : string -> string -> bool
  val isSubstring : string -> string -> bool
  val isSuffix : string -> string -> bool
  val compare : string * string -> order
  val collate : (char * char -> order) -> string * string -> order
  val < : string * string -> bool
  val <= : string * string -> bool
  val > : string * string -> bool
  val >= : string * string -> bool
  val toString : string -> Primitive.string
  val scan : (Primitive.char, 'a) StringCvt.reader -> (string, 'a) StringCvt.reader
  val fromString : Primitive.string -> string option
  val toCString : string -> Primitive.string
  val fromCString : Primitive.string -> string option
end

functor StringFn (
  structure Packed : PACKED
  val maxOrd : int
  val toString : Packed.vector -> string
  val toCString : Packed.vector -> string) : STRING =
struct
  type string = Packed.vector
  type char = Packed.elem

  structure Ranges = TextRangesFn (Packed)
  structure Map = PackedMapFn (Packed)
  structure Traversals = TraversalsFn (PackedIndexedFn (Packed))

  val maxSize = Packed.maxLen
  val size = Packed.length
  val sub = Packed.sub
  val op ^ = Packed.append
  val concat = Packed.concat
  val str = Packed.singleton
  val implode = Packed.fromList
  val collate = Traversals.collate
  val toString = toString
  val toCString = toCString

  fun full text = (text, 0, size text)

  fun extract (text, start, count) = Packed.extract (text, start, Bounds.count (size text, start, count))
  fun substring (text, start, count) = extract (text, start, SOME count)
  fun concatWith separator texts = Packed.concatWith (separator, texts)
  fun explode text = Packed.toList (full text)
  fun map f text = Map.map f (full text)
  fun translate f text = Ranges.translate f (full text)
  fun tokens isDelimiter text = Ranges.split {keepEmpty = false, piece = Packed.extract} isDelimiter (full text)
  fun fields isDelimiter text = Ranges.split {keepEmpty = true, piece = Packed.extract} isDelimiter (full text)
  fun isPrefix pattern text = Ranges.isPrefix pattern (full text)
  fun isSuffix pattern text = Ranges.isSuffix pattern (full text)
  fun isSubstring pattern text = Ranges.isSubstring pattern (full text)

  (* Reads characters while it can. It fails only if there is input and none of it can be read. *)
  fun scanAll scanCode getc source =
    let
      fun loop (chars, source) =
        case scanCode maxOrd getc source of
          SOME (code, rest) => loop (_prim "Cast" (code : int) :: chars, rest)
        | NONE => if null chars andalso isSome (getc source) then NONE else SOME (implode (rev chars), source)
    in loop ([], source) end

  fun scan getc source =
    case (scanAll Escapes.scanSml getc source, Escapes.gap (getc, source)) of
      (NONE, SOME rest) => SOME (implode [], Escapes.skipGaps (getc, rest))
    | (result, _) => result

  fun fromString text = StringCvt.scanString scan text
  fun fromCString text = StringCvt.scanString (scanAll Escapes.scanC) text

  structure Order = TextOrderFn (type t = string)
  open Order
end
