signature OS_PATH =
sig
  exception Path
  exception InvalidArc

  val parentArc : string
  val currentArc : string

  val fromString : string -> {isAbs : bool, vol : string, arcs : string list}
  val toString : {isAbs : bool, vol : string, arcs : string list} -> string

  val validVolume : {isAbs : bool, vol : string} -> bool
  val getVolume : string -> string
  val getParent : string -> string

  val splitDirFile : string -> {dir : string, file : string}
  val joinDirFile : {dir : string, file : string} -> string
  val dir : string -> string
  val file : string -> string

  val splitBaseExt : string -> {base : string, ext : string option}
  val joinBaseExt : {base : string, ext : string option} -> string
  val base : string -> string
  val ext : string -> string option

  val mkCanonical : string -> string
  val isCanonical : string -> bool
  val mkAbsolute : {path : string, relativeTo : string} -> string
  val mkRelative : {path : string, relativeTo : string} -> string
  val isAbsolute : string -> bool
  val isRelative : string -> bool
  val isRoot : string -> bool

  val concat : string * string -> string

  val fromUnixPath : string -> string
  val toUnixPath : string -> string
end

(* Paths have Unix syntax on every system. *)
structure OSPath :> OS_PATH =
struct
  exception Path
  exception InvalidArc

  val parentArc = ".."
  val currentArc = "."

  fun isAbsolute path = String.isPrefix "/" path
  fun isRelative path = not (isAbsolute path)
  fun isRoot path = path = "/"

  fun validVolume {isAbs = _ : bool, vol} = vol = ""
  fun getVolume (_ : string) = ""

  fun arcsOf "" = []
    | arcsOf path = String.fields (fn c => c = #"/") (if isAbsolute path then String.extract (path, 1, NONE) else path)

  fun fromString path = {isAbs = isAbsolute path, vol = "", arcs = arcsOf path}

  fun checkArc arc = if String.isSubstring "/" arc then raise InvalidArc else ()

  fun join (isAbs, arcs) = (if isAbs then "/" else "") ^ String.concatWith "/" arcs

  fun toString {isAbs = false, arcs = "" :: _, ...} = raise Path
    | toString {isAbs, vol, arcs} = if vol <> "" then raise Path else (app checkArc arcs; join (isAbs, arcs))

  (* The index just past the last occurrence of a character, or 0. *)
  fun pastLast (char, text) =
    let fun search i = if i = 0 orelse String.sub (text, i - 1) = char then i else search (i - 1)
    in search (size text) end

  fun splitDirFile path =
    let val start = pastLast (#"/", path)
    in
      { dir = String.substring (path, 0, if start > 1 then start - 1 else start)
      , file = String.extract (path, start, NONE) }
    end

  fun dir path = #dir (splitDirFile path)
  fun file path = #file (splitDirFile path)

  fun concat (first, second) =
    if isAbsolute second then raise Path
    else if first = "" orelse String.isSuffix "/" first then first ^ second
    else if second = "" then first
    else first ^ "/" ^ second

  fun joinDirFile {dir, file} =
    (checkArc file; if dir = "" orelse dir = "/" then dir ^ file else dir ^ "/" ^ file)

  fun getParent path =
    case splitDirFile path of
      {file = "", ...} => if isRoot path then path else path ^ parentArc
    | {file = ".", ...} => path ^ "."
    | {file = "..", ...} => path ^ "/.."
    | {dir = "", ...} => currentArc
    | {dir, ...} => dir

  fun splitBaseExt path =
    let val start = pastLast (#".", path)
    in
      if start > pastLast (#"/", path) + 1 andalso start < size path then
        {base = String.substring (path, 0, start - 1), ext = SOME (String.extract (path, start, NONE))}
      else {base = path, ext = NONE}
    end

  fun joinBaseExt {base, ext} = case getOpt (ext, "") of "" => base | ext => base ^ "." ^ ext

  fun base path = #base (splitBaseExt path)
  fun ext path = #ext (splitBaseExt path)

  fun canonicalArcs path =
    let
      fun step ("", kept) = kept
        | step (".", kept) = kept
        | step ("..", []) = if isAbsolute path then [] else [parentArc]
        | step ("..", kept as last :: earlier) = if last = parentArc then parentArc :: kept else earlier
        | step (arc, kept) = arc :: kept
    in
      rev (foldl step [] (arcsOf path))
    end

  fun orCurrent "" = currentArc
    | orCurrent path = path

  fun mkCanonical path = orCurrent (join (isAbsolute path, canonicalArcs path))

  fun isCanonical path = path = mkCanonical path

  fun mkAbsolute {path, relativeTo} =
    if isRelative relativeTo then raise Path
    else if isAbsolute path then path
    else mkCanonical (concat (relativeTo, path))

  fun mkRelative {path, relativeTo} =
    let
      fun climb (target, origin) = map (fn _ => parentArc) origin @ target
      fun differ (target as a :: targetRest, origin as b :: originRest) =
            if a = b then differ (targetRest, originRest) else climb (target, origin)
        | differ pair = climb pair
    in
      if isRelative relativeTo then raise Path
      else if isRelative path then path
      else
        case differ (if isRoot path then [] else arcsOf path, canonicalArcs relativeTo) of
          arcs as "" :: _ => join (false, currentArc :: arcs)
        | arcs => orCurrent (join (false, arcs))
    end

  fun fromUnixPath (path : string) = path
  fun toUnixPath (path : string) = path
end
