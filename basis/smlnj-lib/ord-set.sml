signature ORD_SET =
sig
  structure Key : ORD_KEY
  type item = Key.ord_key
  type set

  val empty : set
  val singleton : item -> set
  val fromList : item list -> set
  val toList : set -> item list
  val add : set * item -> set
  val add' : item * set -> set
  val addList : set * item list -> set
  val subtract : set * item -> set
  val subtract' : item * set -> set
  val subtractList : set * item list -> set
  val delete : set * item -> set
  val member : set * item -> bool
  val isEmpty : set -> bool
  val minItem : set -> item
  val maxItem : set -> item
  val equal : set * set -> bool
  val compare : set * set -> order
  val isSubset : set * set -> bool
  val disjoint : set * set -> bool
  val numItems : set -> int
  val listItems : set -> item list
  val union : set * set -> set
  val intersection : set * set -> set
  val difference : set * set -> set
  val combineWith : (item * bool * bool -> bool) -> set * set -> set
  val map : (item -> item) -> set -> set
  val mapPartial : (item -> item option) -> set -> set
  val app : (item -> unit) -> set -> unit
  val foldl : (item * 'b -> 'b) -> 'b -> set -> 'b
  val foldr : (item * 'b -> 'b) -> 'b -> set -> 'b
  val partition : (item -> bool) -> set -> set * set
  val filter : (item -> bool) -> set -> set
  val exists : (item -> bool) -> set -> bool
  val all : (item -> bool) -> set -> bool
  val find : (item -> bool) -> set -> item option
end

(* A set is a tree whose values are (), which takes no room. *)
functor BinarySetFn (Key : ORD_KEY) :> ORD_SET where type Key.ord_key = Key.ord_key =
struct
  structure Key = Key
  structure Tree = BalancedTreeFn (Key)
  type item = Key.ord_key
  type set = unit Tree.tree

  val empty = Tree.Leaf
  val isEmpty = Tree.isEmpty
  val numItems = Tree.size
  val subtract = Tree.remove
  val difference = Tree.difference

  fun singleton item = Tree.singleton (item, ())
  fun add (set, item) = Tree.insert (set, item, ())
  fun add' (item, set) = add (set, item)

  (* Of equal items the last is kept, as if each were added in turn. *)
  fun fromList items = Tree.fromAscending (ListMergeSort.uniqueSort Key.compare (rev items), ())
  fun addList (set, items) = if isEmpty set then fromList items else foldl add' set items

  fun subtract' (item, set) = subtract (set, item)
  fun subtractList (set, items) = foldl subtract' set items
  fun member (set, item) = isSome (Tree.find (set, item))
  fun delete (set, item) = if member (set, item) then subtract (set, item) else raise LibBase.NotFound

  fun extreme (SOME (item, ())) = item
    | extreme NONE = raise Empty
  fun minItem set = extreme (Tree.first set)
  fun maxItem set = extreme (Tree.last set)

  fun foldl f initial set = Tree.foldl (fn (item, (), result) => f (item, result)) initial set
  fun foldr f initial set = Tree.foldr (fn (item, (), result) => f (item, result)) initial set
  fun app f set = foldl (fn (item, ()) => f item) () set
  fun toList set = foldr op :: [] set
  val listItems = toList
  fun map f set = fromList (List.map f (toList set))
  fun mapPartial f set = fromList (List.mapPartial f (toList set))

  fun find wanted set = Tree.findKey (fn (item, ()) => wanted item) set
  fun exists holds set = isSome (find holds set)
  fun all holds set = not (exists (not o holds) set)

  fun present true = SOME ()
    | present false = NONE
  fun filter keep set = Tree.mapPartial (fn (item, ()) => present (keep item)) set
  fun partition keep set = let val kept = filter keep set in (kept, difference (set, kept)) end

  fun union sets = Tree.union ignore sets
  fun intersection sets = Tree.intersection ignore sets
  fun combineWith keep sets = Tree.combine (fn (item, x, y) => present (keep (item, isSome x, isSome y))) sets

  fun compare sets = Tree.collate (fn _ => EQUAL) sets
  fun equal (left, right) = numItems left = numItems right andalso compare (left, right) = EQUAL
  fun isSubset (part, whole) = numItems part <= numItems whole andalso Tree.allMatched (isSome o #2) (part, whole)

  fun disjoint (left, right) =
    Tree.allMatched (not o isSome o #2) (if numItems left <= numItems right then (left, right) else (right, left))
end
