structure AtomKey =
struct
  type ord_key = Atom.atom
  val compare = Atom.compare

  type hash_key = Atom.atom
  val hashVal = Atom.hash
  val sameKey = Atom.same
end

structure AtomRedBlackMap = BinaryMapFn (AtomKey)
structure AtomRedBlackSet = BinarySetFn (AtomKey)
structure AtomTable = HashTableFn (AtomKey)
