fun area side =
  let val square = side * side;
    square
  end
val nine = area 3
