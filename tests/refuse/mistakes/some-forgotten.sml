fun find _ [] = NONE
  | find (key : string) ((k, v : int) :: rest) = if k = key then find key rest else v
