(* Records, lists, vectors and datatypes, copied; fields, methods and typed tables, in place. *)
fun say text = print (text ^ "\n")
val load : string -> Lua.value = Lua.import "load"
fun eval source : Lua.value = (Lua.from (load ("return " ^ source)) : unit -> Lua.value) ()
fun try f = say (f ()) handle Lua.Error error => say ("error: " ^ Lua.toString error)
val show : Lua.value -> string = Lua.from (eval
  "(function() local function show(x) if type(x) ~= 'table' then return tostring(x) end \
  \local parts = {} for k, v in pairs(x) do parts[#parts + 1] = k .. '=' .. show(v) end \
  \table.sort(parts) return '{' .. table.concat(parts, ' ') .. '}' end return show end)()")

type server = {port : int, host : string option, tags : string list}
fun server source = try (fn () => let val config : server = Lua.from (eval source) in show (Lua.to config) end)
val () = app server
  [ "{port = 80, tags = {}, extra = 1}", "{port = 80.0, host = 'h', tags = {'a', 'b'}}", "{tags = {}}", "7"
  , "{port = 1, tags = {'a', 'b', {}}}", "{port = 1, tags = {x = 'a'}}", "{port = 1, tags = {'a', [3] = 'c'}}" ]

datatype colour = Red | Green
datatype 'a tree = Leaf | Node of 'a tree * 'a * 'a tree
fun tree source = try (fn () => show (Lua.to (Lua.from (eval source) : colour tree vector)))
val () = app tree
  [ "{{tag = 'Leaf'}, {tag = 'Node', value = {{tag = 'Leaf'}, 'Red', {tag = 'Leaf'}}}}"
  , "{{tag = 'Node', value = {{tag = 'Leaf'}, 'Blue', {tag = 'Leaf'}}}}", "{{tag = 'Twig'}}", "{{}}"
  , "(function() local t = {tag = 'Node'} t.value = {t, 'Red', t} return {t} end)()" ]

(* Both directions recurse as deeply as the value does. *)
fun chain (0, tree) = tree | chain (n, tree) = chain (n - 1, Node (tree, n, Leaf))
val deep = chain (30000, Leaf)
val () = say (Bool.toString (Lua.from (Lua.to deep) = deep))

val () = try (fn () => show (Lua.to [Lua.to 1, Lua.none]))
val () = say (show (Lua.to {flag = SOME false, none = NONE : int option, pair = (1, "x")}))

val object = eval "{count = 1, add = function(self, n) self.count = self.count + n return self.count end}"
val add : Lua.value -> int -> int = Lua.method "add"
val upper : string -> string = Lua.method "upper"
val () = Lua.set (object, "count", 40)
val () = say (Int.toString (add object 2) ^ " " ^ Int.toString (Lua.get (object, "count")) ^ " " ^ upper "abc")
val () = try (fn () => Lua.get (object, "count"))
val () = try (fn () => Int.toString (add (eval "{}") 1))
val () = try (fn () => Lua.toString (Lua.field (Lua.none, "count")))

val shared = eval "{a = 1, b = 'two'}"
val table : (string, int) Lua.Table.t = Lua.from shared
val () = try (fn () => Int.toString (valOf (Lua.Table.get (table, "b"))))
val () = (Lua.Table.remove (table, "b"); Lua.Table.set (table, "c", 3); say (show shared))
val () = say (Bool.toString (Lua.to table = shared andalso not (isSome (Lua.Table.get (table, "z")))))
val () = say (Int.toString (Lua.Table.fold (fn (_, n, sum) => n + sum) 0 table))
val () = say (Int.toString (Lua.Table.length (Lua.from (eval "{7, 8, 9}") : (int, int) Lua.Table.t)))
val () = app (fn (key, text) => say (Int.toString key ^ text)) (Lua.pairs (eval "{'a', 'b'}"))
val () = try (fn () => concat (map (op ^) (Lua.pairs (eval "{'a'}"))))
