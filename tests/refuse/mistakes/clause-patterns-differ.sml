fun size [] = 0
  | size (SOME _) = 1
