fun line words = print (String.concatWith " " words ^ "\n")
val () = line (map Int.toString [1_000__000, 0b1010, ~0b1_1, 0xff_ff])
val () = line (map Word.toString [0wb1111, 0wx1_0])
val () = line (map Real.toString [1_0.2_5, 0x1.8, 0x3p~2, ~0x1.4p1])
val () = line (map Bool.toString
  [ Real.== (0x1p~1074, Real.minPos)
  , Real.== (0x1.ffff_ffff_ffff_fp1023, Real.maxFinite)
  , "\u{E9}\u{1F600}" = "\195\169\240\159\152\128"
  , "\U00000041" = "A"
  ])
val () = line [Int.toString (WideString.size "\u{1F600}\U0001F600")]
fun first 1_ = "an underscore after digits is a wildcard" | first _ _ = ""
val () = line [first 1 2]
