(* Rules 15 to 31. *)
fun line s = print (s ^ "\n")
val x = "outer"
val x = "inner" and y = x
val () = line (x ^ y)
val first = "plain" and rec again = fn 0 => x | n => again (n - 1)
val () = line (first ^ again 2)
val rec f : int -> int as g = fn 0 => 0 | n => 1 + g (n - 1)
val () = line (Int.toString (f 3))
type t = int
type t = string and u = t
val () = line (("types" : t) ^ Int.toString (1 : u))
datatype 'a tree = Node of 'a * 'a forest withtype 'a forest = 'a tree list
fun size (Node (_, children : 'a forest)) = foldl op + 1 (map size children)
val () = line (Int.toString (size (Node ("a", [Node ("b", [])]))))
datatype shrub = datatype tree
val () = line (Bool.toString ((Node (1, []) : int shrub) = Node (1, [])))
abstype set = Set of int list with
  val empty = Set []
  fun add (n, Set ns) = Set (n :: ns)
  val same = op =
  val isEmpty = fn s => s = empty
end
val Set = "no longer a constructor"
val () = line (Set ^ Bool.toString (isEmpty (add (1, empty))) ^ Bool.toString (same (empty, empty)))
exception Old of string
exception New = Old
val () = line ((raise New "copied") handle Old s => s)
local val x = "hidden" in val z = x end
val () = line (x ^ z)
structure A = struct val v = "A" structure B = struct val v = "A.B" end end
structure B = struct val v = "B" end
open A B
val () = line (v ^ B.v)
