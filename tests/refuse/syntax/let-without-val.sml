val area = let side = 3 in side * side end
