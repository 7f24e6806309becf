(* An exact tie is rounded to the even digit in every notation, and `log10` is as exact as C's. *)
fun row format xs = print (String.concatWith " " (map (Real.fmt format) xs) ^ "\n")
val () = row (StringCvt.FIX (SOME 0)) [0.5, 1.5, 2.5, ~2.5]
val () = row (StringCvt.FIX (SOME 2)) [0.125, 0.375, 1000.625]
val () = row (StringCvt.SCI (SOME 0)) [2.5, 3.5, 250.0, 9.5]
val () = row (StringCvt.GEN (SOME 2)) [0.125, 12.5, 13.5, 125.0]
val () = row (StringCvt.GEN NONE) [1234567890.125, 1234567890.375]
val () = print (Bool.toString (List.all (fn n => Real.== (Math.log10 (Math.pow (10.0, real n)), real n)) (List.tabulate (23, fn n => n))) ^ "\n")
