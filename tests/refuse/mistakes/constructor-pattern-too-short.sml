datatype tree = Leaf | Node of tree * int * tree
fun size Leaf = 0
  | size (Node (l, r)) = size l + 1 + size r
