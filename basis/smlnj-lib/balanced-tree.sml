(* The search tree behind every ordered map and set: Adams's weight-balanced tree, with the parameters 3 and 2 that
   Hirai and Yamamoto proved right. No side of a node is more than three times as heavy as the other. *)
functor BalancedTreeFn (Key : ORD_KEY) =
struct
  (* A node starts with its weight, which is one more than its number of keys. *)
  datatype 'a tree = Leaf | Node of int * 'a tree * Key.ord_key * 'a * 'a tree

  val add = Unchecked.add
  fun twice n = add (n, n)
  fun outweighs (a, b) = a > add (twice b, b)

  fun weight Leaf = 1
    | weight (Node (total, _, _, _, _)) = total

  fun node (left, key, value, right) = Node (add (weight left, weight right), left, key, value, right)

  fun rotateLeft (left, key, value, Node (_, inner, rightKey, rightValue, outer)) =
        (case (inner, weight inner >= twice (weight outer)) of
           (Node (_, a, innerKey, innerValue, b), true) =>
             node (node (left, key, value, a), innerKey, innerValue, node (b, rightKey, rightValue, outer))
         | _ => node (node (left, key, value, inner), rightKey, rightValue, outer))
    | rotateLeft parts = node parts

  fun rotateRight (Node (_, outer, leftKey, leftValue, inner), key, value, right) =
        (case (inner, weight inner >= twice (weight outer)) of
           (Node (_, a, innerKey, innerValue, b), true) =>
             node (node (outer, leftKey, leftValue, a), innerKey, innerValue, node (b, key, value, right))
         | _ => node (outer, leftKey, leftValue, node (inner, key, value, right)))
    | rotateRight parts = node parts

  (* A node whose sides are at most one rotation from balance, where only the named side can be too heavy. *)
  fun balanceLeft (parts as (left, key, value, right)) =
    let val (heavy, light) = (weight left, weight right)
    in if outweighs (heavy, light) then rotateRight parts else Node (add (heavy, light), left, key, value, right) end

  fun balanceRight (parts as (left, key, value, right)) =
    let val (heavy, light) = (weight right, weight left)
    in if outweighs (heavy, light) then rotateLeft parts else Node (add (heavy, light), left, key, value, right) end

  (* A node whose sides have any weights. *)
  fun link (left, key, value, right) =
    case (left, outweighs (weight left, weight right), right, outweighs (weight right, weight left)) of
      (Node (_, a, k, v, b), true, _, _) => balanceRight (a, k, v, link (b, key, value, right))
    | (_, _, Node (_, a, k, v, b), true) => balanceLeft (link (left, key, value, a), k, v, b)
    | _ => node (left, key, value, right)

  fun takeFirst (Leaf, key, value, right) = (key, value, right)
    | takeFirst (Node (_, a, k, v, b), key, value, right) =
        let val (firstKey, firstValue, left) = takeFirst (a, k, v, b)
        in (firstKey, firstValue, balanceRight (left, key, value, right)) end

  fun append (left, Leaf) = left
    | append (left, Node (_, a, k, v, b)) =
        let val (key, value, right) = takeFirst (a, k, v, b)
        in link (left, key, value, right) end

  fun linkSome (left, key, SOME value, right) = link (left, key, value, right)
    | linkSome (left, _, NONE, right) = append (left, right)

  (* The keys below `key`, its value, and the keys above it. *)
  fun split (Leaf, _) = (Leaf, NONE, Leaf)
    | split (Node (_, left, k, v, right), key) =
        case Key.compare (key, k) of
          EQUAL => (left, SOME v, right)
        | LESS => let val (below, found, above) = split (left, key) in (below, found, link (above, k, v, right)) end
        | GREATER => let val (below, found, above) = split (right, key) in (link (left, k, v, below), found, above) end

  fun size tree = Unchecked.previous (weight tree)
  fun singleton (key, value) = Node (2, Leaf, key, value, Leaf)

  fun isEmpty Leaf = true
    | isEmpty (Node _) = false

  fun find (Leaf, _) = NONE
    | find (Node (_, left, k, v, right), key) =
        case Key.compare (key, k) of
          EQUAL => SOME v
        | LESS => find (left, key)
        | GREATER => find (right, key)

  fun insert (Leaf, key, value) = singleton (key, value)
    | insert (Node (total, left, k, v, right), key, value) =
        case Key.compare (key, k) of
          EQUAL => Node (total, left, key, value, right)
        | LESS => balanceLeft (insert (left, key, value), k, v, right)
        | GREATER => balanceRight (left, k, v, insert (right, key, value))

  fun remove (Leaf, _) = Leaf
    | remove (Node (_, left, k, v, right), key) =
        case Key.compare (key, k) of
          EQUAL => append (left, right)
        | LESS => balanceRight (remove (left, key), k, v, right)
        | GREATER => balanceLeft (left, k, v, remove (right, key))

  (* The keys are in ascending order, and all get the same value. *)
  fun fromAscending (keys, value) =
    let
      fun build (0, keys) = (Leaf, keys)
        | build (count, keys) =
            case build (count div 2, keys) of
              (left, key :: keys) =>
                let val (right, keys) = build (Unchecked.previous count div 2, keys)
                in (Node (Unchecked.next count, left, key, value, right), keys) end
            | ended => ended
    in #1 (build (length keys, keys)) end

  fun first Leaf = NONE
    | first (Node (_, Leaf, key, value, _)) = SOME (key, value)
    | first (Node (_, left, _, _, _)) = first left

  fun last Leaf = NONE
    | last (Node (_, _, key, value, Leaf)) = SOME (key, value)
    | last (Node (_, _, _, _, right)) = last right

  fun foldl f initial tree =
    let
      fun walk (Leaf, result) = result
        | walk (Node (_, left, key, value, right), result) = walk (right, f (key, value, walk (left, result)))
    in walk (tree, initial) end

  fun foldr f initial tree =
    let
      fun walk (Leaf, result) = result
        | walk (Node (_, left, key, value, right), result) = walk (left, f (key, value, walk (right, result)))
    in walk (tree, initial) end

  fun findKey wanted tree =
    let
      fun walk Leaf = NONE
        | walk (Node (_, left, key, value, right)) =
            case walk left of
              NONE => if wanted (key, value) then SOME key else walk right
            | found => found
    in walk tree end

  fun all holds tree = not (isSome (findKey (not o holds) tree))

  (* The least subtree that has all the keys between two bounds. *)
  fun between (Leaf, _, _) = Leaf
    | between (tree as Node (_, left, key, _, right), low, high) =
        let fun is (wanted, SOME bound) = Key.compare (key, bound) = wanted | is (_, NONE) = false
        in
          if is (LESS, low) then between (right, low, high)
          else if is (GREATER, high) then between (left, low, high)
          else tree
        end

  (* Whether a test holds of each value and the other tree's value for its key. The searches for the keys of a subtree
     start where those keys part, so trees of like size take linear time. *)
  fun allMatched holds (tree, other) =
    let
      fun walk (Leaf, _, _, _) = true
        | walk (Node (total, left, key, value, right), other, low, high) =
            let val other = if total > 8 then between (other, low, high) else other
            in
              walk (left, other, low, SOME key)
              andalso holds (value, find (other, key))
              andalso walk (right, other, SOME key, high)
            end
    in walk (tree, other, NONE, NONE) end

  fun map f tree =
    let
      fun walk Leaf = Leaf
        | walk (Node (total, left, key, value, right)) = Node (total, walk left, key, f (key, value), walk right)
    in walk tree end

  fun mapPartial f tree =
    let
      fun walk Leaf = Leaf
        | walk (Node (_, left, key, value, right)) = linkSome (walk left, key, f (key, value), walk right)
    in walk tree end

  (* Combines two trees. `onlyLeft` and `onlyRight` get whole subtrees whose keys the other side lacks, so a small tree
     meets a large one in logarithmic time. `shared` decides each other key of the left tree. *)
  fun merge {onlyLeft, onlyRight, shared} trees =
    let
      fun walk (Leaf, other) = onlyRight other
        | walk (tree, Leaf) = onlyLeft tree
        | walk (Node (_, left, key, value, right), other) =
            let val (below, found, above) = split (other, key)
            in linkSome (walk (left, below), key, shared (key, value, found), walk (right, above)) end
    in walk trees end

  fun keep tree = tree
  fun discard _ = Leaf

  fun union combine trees =
    let
      fun shared (key, x, SOME y) = SOME (combine (key, x, y))
        | shared (_, x, NONE) = SOME x
    in merge {onlyLeft = keep, onlyRight = keep, shared = shared} trees end

  fun intersection combine trees =
    let fun shared (key, x, found) = Option.map (fn y => combine (key, x, y)) found
    in merge {onlyLeft = discard, onlyRight = discard, shared = shared} trees end

  fun difference trees =
    let fun shared (_, x, found) = if isSome found then NONE else SOME x
    in merge {onlyLeft = keep, onlyRight = discard, shared = shared} trees end

  fun combine decide trees =
    merge
      { onlyLeft = mapPartial (fn (key, x) => decide (key, SOME x, NONE))
      , onlyRight = mapPartial (fn (key, y) => decide (key, NONE, SOME y))
      , shared = fn (key, x, found) => decide (key, SOME x, found) }
      trees

  (* Compares the entries in order, reading no further than the first difference. *)
  fun collate compareValues (leftTree, rightTree) =
    let
      fun descend (Leaf, pending) = pending
        | descend (Node (_, left, key, value, right), pending) = descend (left, (key, value, right) :: pending)
      fun loop ([], []) = EQUAL
        | loop ([], _) = LESS
        | loop (_, []) = GREATER
        | loop ((j, x, a) :: xs, (k, y, b) :: ys) =
            case (case Key.compare (j, k) of EQUAL => compareValues (x, y) | unequal => unequal) of
              EQUAL => loop (descend (a, xs), descend (b, ys))
            | unequal => unequal
    in loop (descend (leftTree, []), descend (rightTree, [])) end
end
