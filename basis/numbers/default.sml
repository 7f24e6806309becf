(* The default types, for signatures and structures whose own `int` or `word` hides them. *)
structure Default =
struct
  type int = int
  type word = word
end
