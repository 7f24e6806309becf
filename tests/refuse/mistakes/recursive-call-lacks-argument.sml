fun sum total [] = total
  | sum total (x :: rest) = sum rest
