structure Stack :> sig type t val empty : t end = struct
  type t = int list
  val empty = []
end
val n = length Stack.empty
