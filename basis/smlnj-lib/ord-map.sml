signature ORD_MAP =
sig
  structure Key : ORD_KEY
  type 'a map

  val empty : 'a map
  val isEmpty : 'a map -> bool
  val singleton : Key.ord_key * 'a -> 'a map
  val insert : 'a map * Key.ord_key * 'a -> 'a map
  val insert' : (Key.ord_key * 'a) * 'a map -> 'a map
  val insertWith : ('a * 'a -> 'a) -> 'a map * Key.ord_key * 'a -> 'a map
  val insertWithi : (Key.ord_key * 'a * 'a -> 'a) -> 'a map * Key.ord_key * 'a -> 'a map
  val find : 'a map * Key.ord_key -> 'a option
  val lookup : 'a map * Key.ord_key -> 'a
  val inDomain : 'a map * Key.ord_key -> bool
  val remove : 'a map * Key.ord_key -> 'a map * 'a
  val findAndRemove : 'a map * Key.ord_key -> ('a map * 'a) option
  val first : 'a map -> 'a option
  val firsti : 'a map -> (Key.ord_key * 'a) option
  val numItems : 'a map -> int
  val listItems : 'a map -> 'a list
  val listItemsi : 'a map -> (Key.ord_key * 'a) list
  val listKeys : 'a map -> Key.ord_key list
  val equiv : ('a * 'b -> bool) -> 'a map * 'b map -> bool
  val collate : ('a * 'b -> order) -> 'a map * 'b map -> order
  val extends : ('a * 'b -> bool) -> 'a map * 'b map -> bool
  val unionWith : ('a * 'a -> 'a) -> 'a map * 'a map -> 'a map
  val unionWithi : (Key.ord_key * 'a * 'a -> 'a) -> 'a map * 'a map -> 'a map
  val intersectWith : ('a * 'b -> 'c) -> 'a map * 'b map -> 'c map
  val intersectWithi : (Key.ord_key * 'a * 'b -> 'c) -> 'a map * 'b map -> 'c map
  val mergeWith : ('a option * 'b option -> 'c option) -> 'a map * 'b map -> 'c map
  val mergeWithi : (Key.ord_key * 'a option * 'b option -> 'c option) -> 'a map * 'b map -> 'c map
  val app : ('a -> unit) -> 'a map -> unit
  val appi : (Key.ord_key * 'a -> unit) -> 'a map -> unit
  val map : ('a -> 'b) -> 'a map -> 'b map
  val mapi : (Key.ord_key * 'a -> 'b) -> 'a map -> 'b map
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a map -> 'b
  val foldli : (Key.ord_key * 'a * 'b -> 'b) -> 'b -> 'a map -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a map -> 'b
  val foldri : (Key.ord_key * 'a * 'b -> 'b) -> 'b -> 'a map -> 'b
  val filter : ('a -> bool) -> 'a map -> 'a map
  val filteri : (Key.ord_key * 'a -> bool) -> 'a map -> 'a map
  val mapPartial : ('a -> 'b option) -> 'a map -> 'b map
  val mapPartiali : (Key.ord_key * 'a -> 'b option) -> 'a map -> 'b map
  val exists : ('a -> bool) -> 'a map -> bool
  val existsi : (Key.ord_key * 'a -> bool) -> 'a map -> bool
  val all : ('a -> bool) -> 'a map -> bool
  val alli : (Key.ord_key * 'a -> bool) -> 'a map -> bool
end

functor BinaryMapFn (Key : ORD_KEY) :> ORD_MAP where type Key.ord_key = Key.ord_key =
struct
  structure Key = Key
  structure Tree = BalancedTreeFn (Key)
  type 'a map = 'a Tree.tree

  val empty = Tree.Leaf
  val isEmpty = Tree.isEmpty
  val singleton = Tree.singleton
  val insert = Tree.insert
  val find = Tree.find
  val firsti = Tree.first
  val numItems = Tree.size
  val collate = Tree.collate
  val unionWithi = Tree.union
  val intersectWithi = Tree.intersection
  val mergeWithi = Tree.combine
  val mapi = Tree.map
  val foldli = Tree.foldl
  val foldri = Tree.foldr
  val mapPartiali = Tree.mapPartial
  val alli = Tree.all

  fun insert' ((key, value), m) = insert (m, key, value)

  fun insertWithi combine (m, key, value) =
    insert (m, key, case find (m, key) of SOME old => combine (key, old, value) | NONE => value)

  fun required (SOME found) = found
    | required NONE = raise LibBase.NotFound

  fun lookup (m, key) = required (find (m, key))
  fun inDomain (m, key) = isSome (find (m, key))
  fun findAndRemove (m, key) = Option.map (fn value => (Tree.remove (m, key), value)) (find (m, key))
  fun remove (m, key) = required (findAndRemove (m, key))
  fun first m = Option.map (fn (_, value) => value) (firsti m)
  fun listItems m = foldri (fn (_, value, rest) => value :: rest) [] m
  fun listItemsi m = foldri (fn (key, value, rest) => (key, value) :: rest) [] m
  fun listKeys m = foldri (fn (key, _, rest) => key :: rest) [] m
  fun appi f m = foldli (fn (key, value, ()) => f (key, value)) () m
  fun filteri keep m = mapPartiali (fn (key, value) => if keep (key, value) then SOME value else NONE) m
  fun existsi holds m = isSome (Tree.findKey holds m)

  fun extends agree (larger, smaller) =
    Tree.allMatched (fn (y, SOME x) => agree (x, y) | (_, NONE) => false) (smaller, larger)

  fun equiv agree (left, right) = numItems left = numItems right andalso extends agree (left, right)

  fun withoutKey f (_, x) = f x
  fun withoutKey2 f (_, x, y) = f (x, y)

  fun insertWith combine entry = insertWithi (withoutKey2 combine) entry
  fun unionWith combine maps = unionWithi (withoutKey2 combine) maps
  fun intersectWith combine maps = intersectWithi (withoutKey2 combine) maps
  fun mergeWith decide maps = mergeWithi (withoutKey2 decide) maps
  fun app f m = appi (withoutKey f) m
  fun map f m = mapi (withoutKey f) m
  fun foldl f initial m = foldli (withoutKey2 f) initial m
  fun foldr f initial m = foldri (withoutKey2 f) initial m
  fun filter keep m = filteri (withoutKey keep) m
  fun mapPartial f m = mapPartiali (withoutKey f) m
  fun exists holds m = existsi (withoutKey holds) m
  fun all holds m = alli (withoutKey holds) m
end
