val count = ref 0;
fun next () = (count := !count + 1; !count);
fun twice x = (x, x);
val kept = next ();
val kept = next () + "one";
val kept = (next (); twice 1.0; TextIO.output (TextIO.stdOut, "once\n"); hd []);
(kept, !count, twice 2.0);
TextIO.output (TextIO.stdOut, "the library still works\n");
val = ;
"unclosed;
infix 5 kept val x = 1 div 0;
kept;
fun load key =
  raise Fail ("missing " ^ key);
load "port" : int;
fun rethrow e = raise e;
fun depth 0 = 0 | depth n = 1 + depth (n - 1);
fun apply f n = 1 + f n;
(depth 1, apply depth 1, rethrow Div handle Div => 0);
let exception Local in rethrow Local handle Local => "caught" end;
let fun down 0 = 0 | down n = apply down (n - 1) in down 300000 + depth 300000 end;
val functions = [hd, List.last] : (int list -> int) list;
hd functions [];
use "missing.sml";
:what
OS.Process.atExit (fn () => print "goodbye\n");
