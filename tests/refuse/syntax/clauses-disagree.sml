fun size [] = 0
  | sise (_ :: rest) = 1 + size rest
fun orZero NONE = 0
  | orZero SOME n = n
