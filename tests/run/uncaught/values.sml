datatype 'a tree = Leaf | Node of 'a tree * 'a * 'a tree
datatype 'a nest = Flat of 'a | Deep of ('a * 'a) nest
structure Secret :> sig type t datatype u = U of t * int val t : t end =
struct type t = int datatype u = U of t * int val t = 1 end
functor Box (type 'a t) = struct datatype box = Box of int t end
structure B = Box (type 'a t = 'a option list)
exception Many of
  { scalars : int * Int64.int * IntInf.int * word * real * real * char * string * unit * bool
  , data : (int * string) tree * int nest * order option option
  , cells : int ref * (int * bool) array * string vector
  , others : Secret.u * B.box * (int -> int) * exn
  , wide : {a : int, b : int, c : int, d : int, e : int} option
  }
val () = raise Many
  { scalars = (~1, ~9223372036854775808, 123456789012345678901234567890, 0wxFFFFFFFF, ~2.5, 2.0, #"\n", "a \"b\"", (), true)
  , data = (Node (Leaf, (1, "x"), Leaf), Deep (Deep (Flat ((1, 2), (3, 4)))), SOME (SOME LESS))
  , cells = (ref 1, Array.fromList [(1, false), (2, true)], Vector.fromList [])
  , others = (Secret.U (Secret.t, 2), B.Box [SOME 1, NONE], fn x => x, Fail "inner")
  , wide = SOME {a = 1, b = 2, c = 3, d = 4, e = 5}
  }
