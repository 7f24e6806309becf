structure Flag : BOOL = struct
  open Bool
  fun toString b = if b then 1 else 0
end
