functor Symbol () :> sig type t val make : string -> t val name : t -> string end = struct
  type t = string
  fun make s = s
  fun name s = s
end
structure A = Symbol ()
structure B = Symbol ()
val s = A.name (B.make "x")
