type colour = Red | Green
datatype shape = Circle real
type pair = (int, string)
type person = {name = string}
val ada = {name: "Ada"}
val zeroth = #0 (1, 2)
