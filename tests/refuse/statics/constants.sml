val a : Int8.int = 128
val b : Int8.int = ~128
val c : Real32.real = 1e39
val d = #"\u0100"
val e = "\u0100"
val f : WideString.string = "\u0100"
val g = fn (0w256 : Word8.word) => 1 | _ => 0
