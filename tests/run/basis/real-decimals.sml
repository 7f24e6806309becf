(* Decimal text is exact: the shortest digits that read back, any number of places, and one rounding for Real32. *)
fun row name f xs = print (name ^ ": " ^ String.concatWith " " (map f xs) ^ "\n")
val () = row "shorter notation" Real.toString [1.0, 100.0, 1000.0, 1230.0, 999.99999999999989, 0.01, 0.001, 0.00125, ~0.0]
val () = row "three digits" (Real.fmt (StringCvt.GEN (SOME 3))) [999.6, 12345.0, 0.0099996, 0.000099996, 1.5E~5, 1E~100]
val () = row "signed zero" (Real.toString o valOf o Real.fromString) ["-0", "0", "-1.5", "1-5"]
val () = row "shortest" (Real.fmt StringCvt.EXACT) [1E23, Math.pow (2.0, ~44.0), Real.maxFinite, Real.minNormalPos]
val () = row "early Size" (fn spec => (ignore (Real.fmt spec); "accepted") handle Size => "Size")
  [StringCvt.FIX (SOME ~1), StringCvt.GEN (SOME 0), StringCvt.SCI (SOME 0)]
val () = row "long fixed" (Real.fmt (StringCvt.FIX (SOME 102))) [0.1, 9.96E~101]
val () = row "long scientific" (Real.fmt (StringCvt.SCI (SOME 101))) [1E~300]
val () = row "decimal_approx" (fn s => case IEEEReal.fromString s of SOME d => IEEEReal.toString d | NONE => "NONE")
  ["00120.500e1", "-.00250", "0e5", "~Infinity", "1.2E999", "1E99999999999999999999", "e1"]
val () = row "fromDecimal"
  (fn digits => case Real.fromDecimal {class = IEEEReal.NORMAL, sign = true, digits = digits, exp = 1} of
                  SOME x => Real.toString x | NONE => "NONE")
  [[1, 2, 5], [], [10]]

val single = Real32.fmt StringCvt.EXACT
val () = row "single limits" single [Real32.maxFinite, Real32.minPos, Real32.Math.pi, Real32.maxFinite * 2.0, 1.0 / 3.0]
val () = row "single ties" (single o valOf o Real32.fromString) ["16777217", "16777217.00000000000000001", "16777218.99999999999999999"]
val () = row "single from int" (Real32.fmt (StringCvt.FIX (SOME 0)) o Real32.fromLargeInt) [0x1000001000000000, 0x1000001000000001]
val () = row "single by mode" (fn mode => single (Real32.fromLarge mode ~0.1))
  [IEEEReal.TO_NEAREST, IEEEReal.TO_NEGINF, IEEEReal.TO_POSINF, IEEEReal.TO_ZERO]
