datatype light =
  | Red
  | Green
fun
  | name Red = "red"
  | name Green = "green"
val next = fn
  | Red => Green
  | Green => Red
do (print (name Red); print "\n";)
do let do print (name (next Red)) in print "\n"; end
do if next Green = Red then print "no else\n"
do if false then print "never\n"
