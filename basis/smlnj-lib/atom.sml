signature ATOM =
sig
  type atom

  val atom : string -> atom
  val atom' : substring -> atom
  val toString : atom -> string
  val same : atom * atom -> bool
  val sameAtom : atom * atom -> bool
  val compare : atom * atom -> order
  val lexCompare : atom * atom -> order
  val hash : atom -> word
end

(* Lua interns short strings itself, so an atom only has to remember its hash. *)
structure Atom :> ATOM =
struct
  type atom = word * string

  fun atom name = (HashString.hashString name, name)
  fun atom' piece = atom (Substring.string piece)
  fun hash ((code, _) : atom) = code
  fun toString ((_, name) : atom) = name
  fun same (a, b) = toString a = toString b
  val sameAtom = same
  fun lexCompare (a, b) = String.compare (toString a, toString b)
  fun compare (a, b) = if hash a < hash b then LESS else if hash a > hash b then GREATER else lexCompare (a, b)
end
