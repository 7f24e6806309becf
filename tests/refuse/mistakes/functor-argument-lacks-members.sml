signature ORDERED = sig type t val compare : t * t -> order end
functor Set (Key : ORDERED) = struct end
structure Names = Set (struct type key = string val cmp = String.compare end)
