(* Each bounded type against `IntInf`, on the values where a double or the `bit` library would go wrong.
   The operands come from a list, so nothing is folded. A line appears for each disagreement. *)
fun power n = IntInf.pow (2, n)
val magnitudes =
  [0, 1, 2, 3, 7, 10, 107, 321, 46341, 94906266, 28059810762433, 3002399751580331, 0x123456789ABCDEF]
  @ List.concat (map (fn n => [power n - 1, power n, power n + 1]) [7, 8, 15, 23, 30, 31, 32, 46, 52, 53, 62, 63, 64])
val samples = magnitudes @ map IntInf.~ magnitudes

val checks = ref 0
fun outcome f = f () handle e => exnName e
fun agree (name, operands) (actual, expected) =
  ( checks := !checks + 1
  ; if outcome actual = outcome expected then ()
    else print (String.concatWith " " (name :: map IntInf.toString operands @ [outcome actual, outcome expected, "\n"])) )
fun pairs values f = app (fn a => app (fn b => f (a, b)) values) values
fun report name = (print (name ^ (if !checks > 100 then " checked\n" else " skipped\n")); checks := 0)

functor Integers (val name : string structure I : INTEGER) =
struct
  fun fits n = I.toLarge (valOf I.minInt) <= n andalso n <= I.toLarge (valOf I.maxInt)
  fun exact n = if fits n then IntInf.toString n ^ Real.toString (Real.fromLargeInt n) else raise Overflow
  (* A negative zero would show in the real. *)
  fun show i = I.toString i ^ Real.toString (Real.fromLargeInt (I.toLarge i))
  fun binary (a, b) (operator, f, g) =
    agree (name ^ operator, [a, b]) (fn () => show (f (I.fromLarge a, I.fromLarge b)), fn () => exact (g (a, b)))
  val () = pairs (List.filter fits samples) (fn operands => app (binary operands)
    [ ("+", I.+, IntInf.+), ("-", I.-, IntInf.-), ("*", I.*, IntInf.* ), ("div", I.div, IntInf.div)
    , ("mod", I.mod, IntInf.mod), ("quot", I.quot, IntInf.quot), ("rem", I.rem, IntInf.rem), ("max", I.max, IntInf.max) ])
  fun unary a (operator, f, g) = binary (a, 0) (operator, f o #1, g o #1)
  val (three, four) = (I.fromInt 3, I.fromInt 4)
  val () = app (fn a => app (unary a)
    [ ("~", I.~, IntInf.~), ("abs", I.abs, IntInf.abs), ("square", fn i => I.* (i, i), fn n => n * n)
    , ("*~3", fn i => I.* (i, I.~ three), fn n => n * ~3), ("+3", fn i => I.+ (i, three), fn n => n + 3)
    , ("mod 3", fn i => I.mod (i, three), fn n => n mod 3), ("div ~3", fn i => I.div (i, I.~ three), fn n => n div ~3)
    , ("mod 4", fn i => I.mod (i, four), fn n => n mod 4), ("div 4", fn i => I.div (i, four), fn n => n div 4) ])
    (List.filter fits samples)
  val () = app (fn a =>
    ( agree (name ^ "fromString", [a]) (fn () => show (valOf (I.fromString (IntInf.toString a))), fn () => exact a)
    ; agree (name ^ "fromLarge", [a]) (fn () => show (I.fromLarge a), fn () => exact a)
    ; if fits a then agree (name ^ "fmt", [a]) (fn () => I.fmt StringCvt.OCT (I.fromLarge a), fn () => IntInf.fmt StringCvt.OCT a)
      else () )) samples
  val () = report name
end

functor Words (val name : string structure W : WORD) =
struct
  val modulus = power W.wordSize
  fun signed n = if n >= modulus div 2 then n - modulus else n
  fun exact n = IntInf.fmt StringCvt.HEX (n mod modulus)
  fun binary (a, b) (operator, f, g) =
    agree (name ^ operator, [a, b]) (fn () => W.toString (f (W.fromLargeInt a, W.fromLargeInt b)), fn () => exact (g (a, b)))
  val values = List.filter (fn n => 0 <= n andalso n < modulus) (modulus - 2 :: modulus div 3 :: magnitudes)
  val () = pairs values (fn operands => app (binary operands)
    [ ("+", W.+, IntInf.+), ("-", W.-, IntInf.-), ("*", W.*, IntInf.* ), ("div", W.div, IntInf.div), ("mod", W.mod, IntInf.mod)
    , ("andb", W.andb, IntInf.andb), ("orb", W.orb, IntInf.orb), ("xorb", W.xorb, IntInf.xorb), ("min", W.min, IntInf.min)
    , ("notb", W.notb o #1, IntInf.notb o #1), ("*33", fn (w, _) => W.* (w, W.fromInt 33), fn (n, _) => n * 33) ])
  fun shifts a far =
    let val (bits, scale) = (Word.fromLargeInt far, power (IntInf.toInt (IntInf.min (far, 99))))
    in
      app (binary (a, far))
        [ ("<<", fn (w, _) => W.<< (w, bits), fn _ => a * scale), (">>", fn (w, _) => W.>> (w, bits), fn _ => a div scale)
        , ("~>>", fn (w, _) => W.~>> (w, bits), fn _ => signed a div scale) ]
    end
  val () = app (fn a => app (shifts a) [0, 1, 7, 8, 30, 31, 32, 33, 63, 64, power 31, power 32 - 1]) values
  fun conversions a =
    let
      val (w, n) = (W.fromLargeInt a, a mod modulus)
      fun int (operator, f, n) = agree (name ^ operator, [a]) (fn () => Int.toString (f w), fn () => Int.toString (Int.fromLarge n))
      fun large (operator, m, n) = agree (name ^ operator, [a]) (fn () => IntInf.toString m, fn () => IntInf.toString n)
    in
      app int [("toInt", W.toInt, n), ("toIntX", W.toIntX, signed n)];
      app large
        [ ("toLargeInt", W.toLargeInt w, n), ("toLargeIntX", W.toLargeIntX w, signed n)
        , ("toLargeX", LargeWord.toLargeInt (W.toLargeX w), signed n mod power 64)
        , ("fromLarge", W.toLargeInt (W.fromLarge (LargeWord.fromLargeInt a)), n)
        , ("fromInt", W.toLargeInt (W.fromInt (Int.fromLarge a)) handle Overflow => n, n) ]
    end
  val () = app conversions samples
  val () = report name
end

structure T = Integers (val name = "Int" structure I = Int)
structure T = Integers (val name = "Int32" structure I = Int32)
structure T = Integers (val name = "Int64" structure I = Int64)
structure T = Words (val name = "Word8" structure W = Word8)
structure T = Words (val name = "Word31" structure W = Word31)
structure T = Words (val name = "Word32" structure W = Word32)
structure T = Words (val name = "Word64" structure W = Word64)

val zeros = List.concat (map (fn (a, b) => [a * b, a div b, a mod b, Int.quot (a, b), Int.rem (4 * b, b), ~ a]) [(0, ~5)])
val () = print (String.concatWith " " (map (Real.toString o real) (ceil ~0.5 :: zeros)) ^ "\n")
