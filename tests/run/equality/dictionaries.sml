fun report (same, other) = print (Bool.toString same ^ " " ^ Bool.toString other ^ "\n")

datatype 'a perfect = Leaf of 'a | Twice of ('a * 'a) perfect
fun tree n = Twice (Twice (Leaf ((1, 2), (3, n))))
val () = report (tree 4 = tree 4, tree 4 = tree 5)

datatype 'a rose = Rose of 'a * 'a forest and 'a forest = Bare | Trees of 'a rose vector
fun rose x = Rose ("root", Trees (Vector.fromList [Rose (x, Bare)]))
val () = report (rose "a" = rose "a", rose "a" = rose "b")

abstype secret = Secret of int list with
  fun same (a, b) = Secret a = Secret b
end
val () = report (same ([1], [1]), same ([1], []))

structure Pairs :> sig eqtype 'a t val make : 'a -> 'a t end = struct type 'a t = 'a * 'a list fun make x = (x, [x]) end
val () = report (Pairs.make [1] = Pairs.make [1], Pairs.make [1] = Pairs.make [2])

(* The type has no name outside the functor, but still admits equality. *)
functor Hidden (eqtype t) = struct local datatype box = Box of t in fun box x = Box x end end
structure Boxes = Hidden (type t = string * int)
val () = report (Boxes.box ("a", 1) = Boxes.box ("a", 1), Boxes.box ("a", 1) = Boxes.box ("a", 2))
