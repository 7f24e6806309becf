(* Abstract types, cells and type variables cross as handles. *)
fun say text = print (text ^ "\n")
fun try f = say (f ()) handle Lua.Error error => say ("error: " ^ Lua.toString error)

structure Meters :> sig type meters val make : real -> meters val show : meters -> string end =
struct type meters = real fun make x = x val show = Real.toString end
structure Span :> sig type span val make : int * string option -> span val start : span -> int end =
struct type span = int * string option fun make x = x fun start (i, _) = i end
abstype secret = Secret of int with val secret = Secret 1 end

val () = say (String.concatWith " " (map Lua.typeName [Lua.to (Meters.make 1.0), Lua.to secret, Lua.to (ref 0)]))
val () = app (fn x => say (Meters.show (Lua.from (Lua.to (Meters.make x))))) [0.0, ~0.0, 0.0 / 0.0]
val () = try (fn () => Meters.show (Lua.from (Lua.to 1.0)))
val () = try (fn () => Meters.show (Lua.from (Lua.to secret)))

val span = Lua.to (Span.make (4, NONE))
val () = (Lua.import "collectgarbage" : unit -> unit) ()
val () = say (Bool.toString (Lua.to (Lua.from span : Span.span) = span andalso Lua.to (Span.make (4, SOME "")) <> span))
val () = say (Int.toString (Span.start (Lua.from span)))

val cell = ref 1
val () = (Lua.from (Lua.to cell) := 2; say (Int.toString (!cell)))
val () = try (fn () => !(Lua.from (Lua.to cell)))
val () = say (Bool.toString (Lua.to cell = Lua.to cell andalso Lua.to cell <> Lua.to (ref 2)))

fun sort (less : 'a * 'a -> bool) (items : 'a list) : 'a list =
  let
    val array = Lua.to items
    val () = Lua.import "table.sort" (array, less)
  in Lua.from array end
val () = say (concat (map #2 (sort (fn ((a, _), (b, _)) => a < b) [(2, "b"), (3, "c"), (1, "a")])))

(* Another call may be at another type, so it does not accept this one's handles. *)
fun swap (x : 'a, earlier) : Lua.value * 'a option = (Lua.to x, Lua.from earlier)
val (first, _) = swap (1, Lua.none)
val () = try (fn () => valOf (#2 (swap ("x", first))))

functor Box (type item) = struct fun put (x : item) = Lua.to x fun take value : item = Lua.from value end
structure Ints = Box (type item = int)
structure Strings = Box (type item = string)
val () = say (Int.toString (Ints.take (Ints.put 5)))
val () = try (fn () => Strings.take (Ints.put 5))
