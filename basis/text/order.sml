(* The order of a character or string type. Equality is tested first, being much the cheaper on strings. *)
functor TextOrderFn (eqtype t) =
struct
  val op < : t * t -> bool = _prim "Less"
  val op <= : t * t -> bool = _prim "LessEq"
  val op > : t * t -> bool = _prim "Greater"
  val op >= : t * t -> bool = _prim "GreaterEq"

  fun compare (left, right) = if left = right then EQUAL else if left < right then LESS else GREATER
end
