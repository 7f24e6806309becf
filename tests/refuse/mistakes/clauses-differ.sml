fun count [] = 0
  | count (_ :: rest) = [1]
