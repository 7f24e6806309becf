(* Fuzzy matching, as a Lua module: smlua build --lib fuzzy.sml *)
structure Export :>
sig
  type match = {text : string, score : int, positions : int list}
  exception BadLimit of int

  val match : string -> string -> match option
  val filter : string * string list * {limit : int} option -> match list
  val highlight : (string -> string) -> match -> string
end =
struct
  type match = {text : string, score : int, positions : int list}
  exception BadLimit of int

  (* Positions count from 1, as Lua's do. *)
  fun locate (pattern, text) =
    let
      fun search ([], _, found) = SOME (rev found)
        | search (wanted as c :: rest, i, found) =
            if i = size text then NONE
            else if Char.toLower (String.sub (text, i)) = Char.toLower c then search (rest, i + 1, i + 1 :: found)
            else search (wanted, i + 1, found)
    in search (explode pattern, 0, []) end

  (* Each skipped character costs a point. *)
  fun score [] = 0
    | score positions = length positions - List.last positions

  fun match pattern text =
    Option.map (fn positions => {text = text, score = score positions, positions = positions}) (locate (pattern, text))

  fun insert (found : match, []) = [found]
    | insert (found, best :: rest) =
        if #score found >= #score best then found :: best :: rest else best :: insert (found, rest)

  fun filter (pattern, texts, options) =
    let val ranked = foldr insert [] (List.mapPartial (match pattern) texts)
    in
      case options of
        NONE => ranked
      | SOME {limit} => if limit < 0 then raise BadLimit limit else List.take (ranked, Int.min (limit, length ranked))
    end

  fun highlight mark ({text, positions, ...} : match) =
    let fun show (i, c, rest) = (if List.exists (fn p => p = i + 1) positions then mark (str c) else str c) :: rest
    in concat (CharVector.foldri show [] text) end
end
