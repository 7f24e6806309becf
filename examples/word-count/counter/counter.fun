(* The opaque signature hides the search tree, but says what an item is. *)
functor Counter (Item : ORDERED) :> COUNTER where type item = Item.t = struct
  type item = Item.t
  datatype counter = Leaf | Node of counter * item * int * counter

  val empty = Leaf

  fun add (item, Leaf) = Node (Leaf, item, 1, Leaf)
    | add (item, Node (left, here, count, right)) =
        case Item.compare (item, here) of
          LESS => Node (add (item, left), here, count, right)
        | EQUAL => Node (left, here, count + 1, right)
        | GREATER => Node (left, here, count, add (item, right))

  fun entries (Leaf, rest) = rest
    | entries (Node (left, item, count, right), rest) = entries (left, (item, count) :: entries (right, rest))

  fun ranking counter = Sort.by (fn ((_, a), (_, b)) => Int.compare (b, a)) (entries (counter, []))
end
