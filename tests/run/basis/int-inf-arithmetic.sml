(* IntInf agrees with itself and with known digits, across the edge of 64 bits and past the Karatsuba threshold. *)
fun show (i : IntInf.int) =
  let val s = IntInf.toString i
  in if size s <= 45 then s else substring (s, 0, 8) ^ ".." ^ Int.toString (size s) ^ ".." ^ IntInf.toString (i mod 1000000007) end
fun row name xs = print (name ^ ": " ^ String.concatWith " " (map show xs) ^ "\n")
fun two n = IntInf.pow (2, n)

val edges = [0, ~1, 7, two 63 - 1, two 63, ~ (two 63), ~ (two 63) - 1, two 84 - 1]
fun pairs name f = app (fn a => row name (map (fn b => f (a, b) handle Div => 999) edges)) edges
val () = app (fn (name, f) => pairs name f)
  [("+", IntInf.+), ("-", IntInf.-), ("*", IntInf.* ), ("div", IntInf.div), ("mod", IntInf.mod), ("quot", IntInf.quot),
   ("rem", IntInf.rem), ("andb", IntInf.andb), ("orb", IntInf.orb), ("xorb", IntInf.xorb),
   ("order", fn (a, b) => if a = b then 0 else if a < b then ~1 else 1)]
val () = row "negate" (map ~ edges)
val () = row "abs" (map abs edges)
val () = row "notb" (map IntInf.notb edges)
val () = app (fn n => (row "<<" (map (fn i => IntInf.<< (i, n)) edges); row "~>>" (map (fn i => IntInf.~>> (i, n)) edges)))
  [0w0, 0w1, 0w28, 0w63, 0w64, 0w100]
val () = row "log2" (map (IntInf.fromInt o IntInf.log2) [1, 2, 3, two 63 - 1, two 63, two 1000 - 1])
val () = row "pow" (map IntInf.pow [(0, 0), (~1, ~3), (~1, ~4), (5, ~1), (~3, 41), (10, 30)])

val large = [IntInf.pow (3, 20000), ~ (IntInf.pow (7, 3000)), two 5600 - 1, IntInf.pow (10, 2560), IntInf.pow (11, 90)]
val () = app (fn a => app (fn b => row "large" [a * b, a div b, a mod b, (a * b - 1) div b]) large) large

val radixes = [StringCvt.BIN, StringCvt.OCT, StringCvt.DEC, StringCvt.HEX]
val () = app (fn radix => print (IntInf.fmt radix (~ (two 70) + 12345) ^ "\n")) radixes
fun roundTrip i radix = StringCvt.scanString (IntInf.scan radix) (IntInf.fmt radix i) = SOME i
val () = print (Bool.toString (List.all (fn i => List.all (roundTrip i) radixes) (edges @ large)) ^ "\n")
val () = row "literals" [123456789012345678901234567890, ~0x10000000000000000, valOf (IntInf.fromString " ~99999999999999999999x")]
