structure Maths = struct
  fun double x = x + x

signature EMPTY = sig end
