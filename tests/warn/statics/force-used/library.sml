structure Library = struct
  fun exported x = let val unused = x in x end
end
