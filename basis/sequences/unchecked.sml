(* Operations with no test for overflow or bounds, for loops whose range has been checked once. *)
structure Unchecked =
struct
  val add : int * int -> int = _prim "AddUnchecked"
  val subtract : int * int -> int = _prim "SubUnchecked"
  fun next i = add (i, 1)
  fun previous i = subtract (i, 1)

  val arraySub : 'a array * int -> 'a = _prim "ArraySubUnchecked"
  val arrayUpdate : 'a array * int * 'a -> unit = _prim "ArrayUpdateUnchecked"
  val vectorSub : 'a vector * int -> 'a = _prim "VectorSubUnchecked"

  (* Calls f on 0, 1, ..., count - 1. *)
  fun repeat (count, f : int -> unit) =
    let fun loop i = if i < count then (f i; loop (next i)) else ()
    in loop 0 end
end
