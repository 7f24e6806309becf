fun orZero opt = case opt of SOME => 1 | NONE => 0
