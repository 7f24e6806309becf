(* Long numbers, at lengths on both sides of each change of method. Remainders by a prime stand for the results. *)
fun show (x : IntInf.int) = IntInf.toString (x mod 1000000007)
fun line items = print (String.concatWith " " items ^ "\n")
fun power (base, exponent) = IntInf.pow (IntInf.fromInt base, exponent)

fun products (m, n) =
  let
    val (a, b) = (power (3, m) + 1, ~ (power (7, n)))
    val (q, r) = IntInf.quotRem (a * b - 5, a)
  in line [show (a * b), show (a * a), Bool.toString (q = b), IntInf.toString r] end
val () = app products [(100, 60), (2000, 1000), (5500, 3100), (7000, 4000), (15000, 8000), (40000, 4000)]

(* Digits that are all ones give a transform its largest rounding errors. *)
fun ones bits =
  let val x = power (2, bits) - 1
  in Bool.toString (x * (x - 2) + 1 = IntInf.<< (power (2, bits - 2) - 1, Word.fromInt (bits + 2)) + 4) end
val () = line (map ones [10780, 16350, 32700, 61400, 122800])

fun read radix text = valOf (StringCvt.scanString (IntInf.scan radix) text)
fun digits (base, count) = CharVector.tabulate (count, fn i => String.sub ("123456789ABCDEF0", i * i mod 101 mod base))
fun roundTrip (radix, base) count =
  let val text = digits (base - 1, count)
      val x = read radix text
  in show x ^ (if IntInf.fmt radix x = text andalso read radix ("000000000000" ^ text) = x then "" else "!") end
val () =
  app (fn radix => line (map (roundTrip radix) [7, 8, 15, 16, 19, 20, 24, 25, 64, 288, 289, 320, 321, 961, 12000]))
    [(StringCvt.BIN, 2), (StringCvt.OCT, 8), (StringCvt.DEC, 10), (StringCvt.HEX, 16)]
val () = line (map (fn radix => show (read radix (StringCvt.padLeft #"0" 700 ""))) [StringCvt.DEC, StringCvt.HEX])
val () = line [Bool.toString (read StringCvt.DEC (StringCvt.padRight #"0" 2001 "1") = power (10, 2000))]

val big = power (3, 50)
val () = line (map (fn k => IntInf.toString (big * k)) [0, 1, ~1, ~1073741824, ~34359738368, ~34359738369])
val () = line (map IntInf.toString [big * ~9223372036854775808, big + 0, 0 + big, big - 0, 0 - big])
val () = line (map IntInf.toString [IntInf.andb (255, big), IntInf.andb (255, ~big), IntInf.andb (~256, big)])
val () = line (map (IntInf.toString o power) [(2, 0), (2, 63), (8, 30), (~2, 63), (6, 30), (0, 0), (0, 3), (2, ~1)])
