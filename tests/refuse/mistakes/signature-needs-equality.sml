structure Lists : sig val member : 'a * 'a list -> bool end = struct
  fun member (x, xs) = List.exists (fn y => y = x) xs
end
