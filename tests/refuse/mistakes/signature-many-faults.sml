signature SHAPE = sig
  eqtype t
  datatype kind = Round | Square
  exception Degenerate
  structure Units : sig val scale : real end
  val area : t -> real
  val name : t -> string
end
structure Circle : SHAPE = struct
  type t = {radius : real}
  datatype kind = Round | Oval
  val Degenerate = Fail "degenerate"
  structure Units = struct val scale = 1 end
  fun area {radius} = radius * radius * 3.14
end
