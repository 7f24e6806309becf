(* Rules 1 to 14: each kind of expression, at the types that the rules give it. *)
fun line s = print (s ^ "\n")
val constants : int * word * real * char * string = (1, 0w2, 3.0, #"4", "5")
val () = line (#5 constants)
fun id x = x
val () = line (id "poly" ^ Int.toString (id 2))
val record : {a : int, b : string} = {b = "order", a = 1}
val () = line (#b record)
val pair : int * string = {2 = "tuple", 1 = 0}
val nothing : unit = {}
val () = line (#2 pair)
val () = line (let datatype t = T of string fun out (T s) = s in out (T "let") end)
val () = line ((fn s => s) "fn" : string)
fun fail () = raise Fail "raised"
val () = line (fail () handle Fail s => s)
val () = line (Int.toString (fail () handle Div => 0 | Fail _ => 7))
val () = line (if true andalso (false orelse 1 < 2) then "derived" else "wrong")
val count = ref 0
val () = while !count < 3 do (count := !count + 1; "any type")
val () = (1; "discarded"; line (Int.toString (!count)))
