datatype shape = Circle of real | Dot;
structure Counter :> sig type t val new : int -> t val read : t -> int end =
struct type t = int ref val new = ref val read = op ! end;
val upper : string -> string = Lua.import "string.upper";
upper "abc";
val (held, shape) = (Lua.to (Counter.new 3), Lua.to (Circle 1.5));
(Counter.read (Lua.from held), Lua.from shape : shape);
val unknown = Lua.from held;
val refused = (Date.Jan, Lua.import "os.time" : IntInf.int list -> WideString.string);
(Date.Feb, Counter.read (Lua.from held));
(Lua.import "error" : string * int -> unit) ("boom", 0) handle Lua.Error e => print (Lua.toString e ^ "\n");
(Lua.import "error" : string * int -> unit) ("bang", 0);
val load : string -> Lua.value = Lua.import "load";
val through : (int -> int) * int -> int = Lua.from (load "local f, n = ...; return 1 + f(n)");
fun depth 0 = 0 | depth n = through (depth, n - 1);
depth 1;
let fun down 0 = depth 10000 | down n = through (down, n - 1) in down 10000 end;
