(* Totals the orders on standard input with lua-cjson: smlua run report.sml < report.in *)
val cjson = Lua.require "cjson.safe"
val encode : Lua.value -> string = Lua.get (cjson, "encode")

datatype state = paid | pending
type order = {customer : string, cents : int, state : state, discount : int option}

val decode : string -> order list Lua.result = Lua.from (Lua.field (cjson, "decode"))

fun due ({cents, discount, ...} : order) = cents - getOpt (discount, 0)
fun total (orders, wanted) = foldl op+ 0 (map due (List.filter (fn order => #state order = wanted) orders))

fun report line =
  (case decode line of
     Lua.Ok orders => encode (Lua.to [("paid", total (orders, paid)), ("pending", total (orders, pending))])
   | Lua.Err _ => "not JSON")
  handle Lua.Error problem => Lua.toString problem

fun loop () = Option.app (fn line => (print (report line ^ "\n"); loop ())) (TextIO.inputLine TextIO.stdIn)
val () = loop ()
