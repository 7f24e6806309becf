fun orZero (Some n) = n
  | orZero NONE = 0
