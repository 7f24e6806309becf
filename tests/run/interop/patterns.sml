structure P = Lua.Pattern
fun say text = print (text ^ "\n")

val () = case P.match "(%a+)=(%d+)" "set x=12" of SOME (key, digits) => say (key ^ " " ^ digits) | NONE => say "none"
val () = say (getOpt (P.match "%d+" "none here", "none"))
val () = app (fn (at, word) => say (Int.toString at ^ word)) (P.gmatch "()(%a+)" "one two")
val () = say (P.gsub "(%a)(%a*)" (fn (first, rest) => String.map Char.toUpper first ^ rest) "one two")
val () = say (P.replace "(%d+)" "<%1>" "a1b22")
val () = say (P.replace (P.escape "[a.b]-%") "_" "x[a.b]-%y")
val () = app (fn from => case P.find "b+" ("abbab", from) of
    SOME {start, size} => say (Int.toString start ^ " " ^ Int.toString size)
  | NONE => say "none") [0, 3, 5]
val () = ignore (P.find "a" ("a", 2)) handle Subscript => say "Subscript"
val () = say (P.replace "[" "" "a") handle Lua.Error _ => say "malformed"
val () = ignore (P.match "(%d+)" "12" : int option) handle Lua.Error error => say (Lua.toString error)
