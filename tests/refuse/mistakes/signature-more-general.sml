structure Lists : sig val sum : 'a list -> 'a end = struct
  fun sum xs = foldl op + 0 xs
end
