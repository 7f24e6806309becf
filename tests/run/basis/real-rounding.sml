(* Rounding, splitting and scaling of reals, at ties, zeros and the ends of the range. *)
fun row name f xs = print (name ^ ": " ^ String.concatWith " " (map (fn x => f x handle e => exnName e) xs) ^ "\n")
val exact = Real.fmt StringCvt.EXACT
val nan = Real.posInf - Real.posInf
val samples = [0.5, ~0.5, 1.5, 2.5, ~2.5, 0.49999999999999994, 4503599627370497.0, 1E19, Real.negInf, nan]
val () = app (fn (name, f) => row name (Int.toString o f) samples) [("floor", floor), ("ceil", ceil), ("trunc", trunc), ("round", round)]
val () = row "ends" (fn x => Bool.toString (SOME (floor x) = Int.minInt)) (map (fn x => x * real (valOf Int.minInt)) [1.0, ~1.0])
val () = row "realRound" (exact o Real.realRound) [~0.25, 0.5, ~1.5, 1E300, Real.negInf]
val () = row "realCeil" (exact o Real.realCeil) [~0.25, 0.0, 0.25]
val () = row "realMod" (exact o Real.realMod) [~2.0, 2.75, Real.negInf]
val () = row "rem" (exact o Real.rem) [(~7.5, 2.0), (1E22, 7.0), (1.0, 0.0), (1.0, Real.posInf)]
val () = row "toLargeInt" (LargeInt.toString o Real.toLargeInt IEEEReal.TO_ZERO) [~1E22, ~1.9, Real.posInf, nan]
val () = row "fromLargeInt" (Real.fmt (StringCvt.FIX (SOME 0)) o Real.fromLargeInt)
  [0x10000000000000800, 0x10000000000000801, IntInf.pow (~2, 1025)]
val () = row "toManExp" (fn x => let val {man, exp} = Real.toManExp x in exact man ^ "*" ^ Int.toString exp end)
  [~12.0, 0.0, Real.minPos]
val () = row "fromManExp" (fn (man, exp) => exact (Real.fromManExp {man = man, exp = exp}))
  [(0.75, ~1074), (0.5, ~1074), (Real.minPos, 1075), (1.0, 1024), (~1.0, valOf Int.minInt)]
val () = row "nextAfter" (exact o Real.nextAfter) [(1.0, 2.0), (1.0, 0.0), (0.0, ~1.0), (Real.maxFinite, Real.posInf), (Real.posInf, 0.0)]
val () = row "min and max" exact [Real.min (nan, 1.0), Real.min (1.0, nan), Real.max (nan, 1.0), Real.max (nan, nan)]
val () = row "pow" (exact o Math.pow) [(1.0, nan), (~1.0, Real.posInf), (nan, 0.0), (~2.0, 3.0)]
val () = row "hyperbolic" Real.toString [Math.sinh 1E~20, Math.sinh ~1.0, Math.cosh 710.0, Math.tanh 0.5, Math.tanh Real.negInf]
val () = row "rounding mode" (fn mode => (IEEEReal.setRoundingMode mode; "set")) [IEEEReal.TO_NEAREST, IEEEReal.TO_ZERO]
