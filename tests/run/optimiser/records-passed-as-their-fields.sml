type state = {count : int, sum : int, trail : int list, done : bool}
fun show ({count, sum, trail, done} : state) =
  print (String.concatWith " " (Bool.toString done :: map Int.toString (count :: sum :: trail)) ^ "\n")
val start = {count = length (CommandLine.arguments ()) div 100, sum = 0, trail = [], done = false}

fun step (s as {count, sum, trail, done} : state) =
  if count = 2 andalso not done then {count = count, sum = sum, trail = trail, done = true}
  else if count > 4 then s
  else {count = count + 1, sum = sum + count, trail = sum :: trail, done = done}
fun run (0, s) = s
  | run (n, s) = run (n - 1, step s)
val () = app (fn n => show (run (n, start))) [0, 1, 3, 9]

(* Results, through a tail call, of which only some fields are read. *)
fun down (0 : int) = {a = 1, b = 2, c = 3, d = (print "d\n"; 4)}
  | down n =
      if n mod 2 = 0 then down (n - 1) else let val {a, b, ...} = down (n - 1) in {a = b, b = a + b, c = n, d = 0} end
val () = app (fn n => print (Int.toString (#a (down n)) ^ "\n")) [0, 7]

(* One slot holds records of two widths, and a number. *)
datatype shape =
    Four of {a : int, b : int, c : int, d : int}
  | Five of {a : int, b : int, c : int, d : int, e : int}
  | One of int
fun next (Four {a, b, c, d}) = Five {a = b, b = c, c = d, d = a, e = a + d}
  | next (Five {e, a, ...}) = One (e * a)
  | next (One n) = Four {a = n, b = n + 1, c = n + 2, d = n + 3}
fun turn (0, One n) = n
  | turn (0, _) = ~1
  | turn (n, shape) = turn (n - 1, next shape)
val () = app (fn n => print (Int.toString (turn (n, One 2)) ^ "\n")) [0, 1, 3, 6]

(* A parameter that nothing reads is still evaluated. *)
fun ignoring (0, _) = ()
  | ignoring (n, _) = (ignoring (n - 1, print (Int.toString n)); print ".")
val () = (ignoring (3, ()); print "\n")
