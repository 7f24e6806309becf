(* Rules 32 to 49. *)
fun line s = print (s ^ "\n")
structure S = struct datatype t = A | B of int * string exception E of t end
fun describe S.A = "A"
  | describe (S.B (0, _)) = "zero"
  | describe (whole as S.B (n : int, text)) = text ^ describe (S.B (n - 1, text))
val () = line (describe S.A ^ describe (S.B (2, "+")))
val () = line ((raise S.E S.A) handle S.E t => describe t)
fun name ({name, ...} : {name : string, age : int}) = name
fun older {age = n, name as _ : string} = {age = n + 1, name = name}
val () = line (name (older {name = "rows", age = 1}))
val () = case (ref "ref", ["list"], #"c", 0w1) of (ref held, [only], #"c", 0w1) => line (held ^ only) | _ => ()
type ('a, 'b) flipped = 'b * 'a
type 'a phantom = string
val p : (int, string) flipped = ("flipped", 1)
val q : int phantom = ("phantom" : real phantom)
val compose : ('b -> 'c) * ('a -> 'b) -> 'a -> 'c = op o
val () = compose (line, fn s => s ^ q) (#1 p)
