1 + 2;
it * 2;
val (name, items) = ("a\tb", [1, 2]) and unit = ();
{b = ~1.5, a = #"x", 1 = 0wxA};
fun compose f g x = f (g x);
fun member (x, xs) = List.exists (fn y => x = y) xs;
val empty = [];
val nested = SOME (SOME [NONE, SOME (ref 1)]);
(Vector.fromList [1, 2], Array.array (2, "x"), IntInf.pow (2, 70), LESS);
datatype 'a tree = Node of 'a tree * 'a * 'a tree | Leaf;
Node (Leaf, (1, true), Leaf);
type point = {x : int, y : int};
val origin : point = {x = 0, y = 0};
exception Config of string and Stop;
[Config "x", Stop, Div];
infix 5 +++;
fun a +++ b = a ^ b; val joined = "a" +++ "b";
val op +++ = 3;
abstype secret = Secret of int with val secret = Secret 1 end;
List.tabulate (1000, fn i => i);
datatype ring = End | Link of ring ref;
val ring = let val cell = ref End in cell := Link cell; Link cell end;
(* a comment; with a semicolon *)
val text = "one;\
  \two";
let val x = 1;
  val y = 2
in x; y end;
:type List.map
:type ref []
:type print "not run"
"the last entry needs no semicolon"
