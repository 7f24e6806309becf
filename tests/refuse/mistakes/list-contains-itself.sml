fun flatten [] = []
  | flatten (x :: rest) = flatten x @ flatten rest
