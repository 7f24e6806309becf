(* Integers, words and reals: each job sums a function over its inputs. *)

fun summing name (input : int -> 'a) (f : 'a -> int) =
  job name (fn n => let val inputs = Vector.tabulate (n, input o number)
                    in fn () => Vector.foldl (fn (x, sum) => sum + f x) 0 inputs
                    end)

fun same x = x
fun fraction x = real x / 16.0 + 0.03125

val () = summing "Int.toString" same (fn x => size (Int.toString x))
val () = summing "Int.fromString" Int.toString (fn x => valOf (Int.fromString x))
val () = summing "Int.fmt" same (fn x => size (Int.fmt StringCvt.HEX x))
val () = summing "Int.*, div, mod" same (fn x => x * x div 7 mod (x + 1))
val () = summing "Int.quot, rem" same (fn x => Int.quot (x, 7) + Int.rem (x, 7))
val () = summing "Int.min, max, abs" same (fn x => Int.max (Int.min (x, 9000), abs (x - 5000)))
val () = summing "Word.*, xorb, >>" Word.fromInt (fn x => Word.toInt (Word.xorb (x * 0w16777619, Word.>> (x, 0w3))))
val () = summing "Word64.*, >>" Word64.fromInt (fn x => Word64.toInt (Word64.>> (x * 0wx9E3779B97F4A7C15, 0w40)))
val () = summing "Word.toString" Word.fromInt (fn x => size (Word.toString x))
val () = summing "Word.fromString" (Int.fmt StringCvt.HEX) (fn x => Word.toInt (valOf (Word.fromString x)))
val () = summing "Real.floor" fraction (fn x => floor x)
val () = summing "Real.round" fraction (fn x => round x)
val () = summing "Math.sqrt, sin, ln" fraction (fn x => floor (Math.sqrt x + Math.sin x + Math.ln x + 9.0))
val () = summing "Math.pow" fraction (fn x => floor (Math.pow (x, 1.5)))
val () = summing "Real.toString" fraction (fn x => size (Real.toString x))
val () = summing "Real.fmt" fraction (fn x => size (Real.fmt (StringCvt.FIX (SOME 3)) x))
val () = summing "Real.fromString" (Real.toString o fraction) (fn x => floor (valOf (Real.fromString x)))
val () = summing "IntInf, small" IntInf.fromInt (fn x => IntInf.toInt ((x * x + 5) mod 1009))
val () = summing "PackWord32Big.subVec" (fn x => Byte.stringToBytes (StringCvt.padLeft #"0" 5 (Int.toString x)))
  (fn x => LargeWord.toInt (PackWord32Big.subVec (x, 0)))
val () = summing "Date.fromTimeUniv, fmt" (fn x => Time.fromSeconds (IntInf.fromInt (x * 99991)))
  (fn x => size (Date.fmt "%Y-%m-%d %H:%M" (Date.fromTimeUniv x)))
