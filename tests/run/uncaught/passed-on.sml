exception Other
fun grow n =
  grow (n * 2) + 1
val _ = List.map (fn n => grow n handle Other => 0) [1]
  handle Div => []
