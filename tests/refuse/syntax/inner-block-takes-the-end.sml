structure Maths = struct
  fun double x =
    let val y = x + x
    in y
end

val four = Maths.double 2
