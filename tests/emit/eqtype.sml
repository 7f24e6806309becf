structure Id :> sig eqtype t val first : t end = struct
  type t = int * string
  val first = (1, "a")
end
fun member (_, []) = false
  | member (x, y :: rest) = x = y orelse member (x, rest)
val found = member (Id.first, [Id.first])
