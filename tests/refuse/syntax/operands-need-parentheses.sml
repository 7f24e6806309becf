val doubled = map fn x => x + x
val sum = 1 + if true then 2 else 3
