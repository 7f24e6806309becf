datatype tree = Leaf | Node of tree * tree
fun depth (Leaf _) = 0
  | depth (Node (l, r)) = 1 + Int.max (depth l, depth r)
