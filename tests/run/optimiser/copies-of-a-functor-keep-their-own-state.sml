functor Counter (val step : int) =
struct
  exception Full
  val total = ref 0
  fun depth [] = 0
    | depth (_ :: rest) = Int.max (depth rest, depth rest) + 1
  fun add [] = !total
    | add (_ :: rest) = if !total > 4 then raise Full else (total := !total + step; add rest + 0 * depth rest)
end
structure A = Counter (val step = 1)
structure B = Counter (val step = 1)
structure C = Counter (val step = 2)
fun try add xs = print ((Int.toString (add xs) handle A.Full => "A" | B.Full => "B" | C.Full => "C") ^ "\n")
val () = app (fn xs => (try A.add xs; try B.add (tl xs); try C.add xs)) [[1, 2], [1, 2, 3], [1, 2, 3, 4]]

(* Every constructor has its place first. *)
datatype tree = Leaf of int * string | Pair of int * tree * tree | Bare of int
fun place (Leaf (at, _)) = at
  | place (Pair (at, _, _)) = at
  | place (Bare at) = at
fun moved (Leaf (at, _)) = Bare at
  | moved (Pair (at, _, _)) = Bare at
  | moved (Bare at) = Bare at
val () = app (fn t => print (Int.toString (place t) ^ Bool.toString (moved t = Bare (place t)) ^ "\n"))
  [Leaf (1, "x"), Pair (2, Bare 0, Bare 0), Bare 3]
