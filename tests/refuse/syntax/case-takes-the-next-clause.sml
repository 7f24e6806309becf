fun count [] = case 0 of 0 => 0 | n => n
  | count (_ :: rest) = 1 + count rest
