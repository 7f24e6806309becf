fun line words = print (String.concatWith " " words ^ "\n")
fun large (100000000000000000000 : IntInf.int) = "big"
  | large ~100000000000000000000 = "negative"
  | large 0 = "zero"
  | large _ = "other"
val big = IntInf.pow (10, 20)
val () = line (map large [big, ~big, big - big, big + 1])
val () = line (map (fn "" => "empty" | "\000" => "nul" | _ => "other") ["", str (chr 0), "0"])
val () = line (map (fn (0wxFFFFFFFFFFFFFFFF : Word64.word) => "top" | 0w0 => "zero" | _ => "other") [0w0 - 0w1, 0w0, 0w1])
val () = line (map (fn #"\n" => "newline" | _ => "other") (explode "\nn"))
