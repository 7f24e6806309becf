structure Outer = struct
  signature EMPTY = sig end
end
val n = let structure L = List in L.length [] end
