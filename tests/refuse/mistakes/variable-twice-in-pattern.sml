fun same (x, x) = true
  | same _ = false
