datatype 'a tree$this = Leaf$this | Node$this of 'a tree$this * int * 'a * 'a tree$this
exception Missing$this of int
type entry$this = {name : string, weight : int}

fun insert$this (Leaf$this, key, value) = Node$this (Leaf$this, key, value, Leaf$this)
  | insert$this (Node$this (left, k, v, right), key, value) =
      case Int.compare (key, k) of
          LESS => Node$this (insert$this (left, key, value), k, v, right)
        | GREATER => Node$this (left, k, v, insert$this (right, key, value))
        | EQUAL => Node$this (left, key, value, right)

fun find$this (Leaf$this, key) = raise Missing$this key
  | find$this (Node$this (left, k, v, right), key) =
      if key < k then find$this (left, key)
      else if key > k then find$this (right, key)
      else v

fun entry$this key : entry$this =
  {name = "entry " ^ Int.toString key, weight = key mod 17 + $this}

fun weigh$this tree key =
  let
    val {name, weight} : entry$this = find$this (tree, key)
  in
    size name + weight
  end
  handle Missing$this absent => absent

fun run$this start =
  let
    val keys = [start, start div 3, start mod 11, $this]
    val tree = foldl (fn (key, tree) => insert$this (tree, key, entry$this key)) Leaf$this keys
    val total = ref (weigh$this tree 5)
  in
    app (fn key => total := mix (!total, weigh$this tree key)) keys;
    !total
  end

val result$this = mix (run$this $input, run$this seed)

