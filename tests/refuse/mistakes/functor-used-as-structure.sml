functor Set (type key) = struct val empty : key list = [] end
val none = Set.empty
