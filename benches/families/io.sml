(* Text and binary files of n lines, in the current folder. *)

fun writing f = let val out = TextIO.openOut "lines.txt" in f out; TextIO.closeOut out; 0 end
fun write n = writing (fn out => app (fn x => TextIO.output (out, Int.toString x ^ "\n")) (numbers n))
fun reading f = let val input = TextIO.openIn "lines.txt" in f input before TextIO.closeIn input end

val () = job "TextIO.output" (fn n =>
  let val lines = map (fn x => Int.toString x ^ "\n") (numbers n)
  in fn () => writing (fn out => app (fn line => TextIO.output (out, line)) lines)
  end)

val () = job "TextIO.output1" (fn n =>
  let val s = text n in fn () => writing (fn out => CharVector.app (fn c => TextIO.output1 (out, c)) s) end)

val () = job "TextIO.inputAll" (fn n =>
  let val _ = write n in fn () => size (reading TextIO.inputAll) end)

val () = job "TextIO.inputLine" (fn n =>
  let val _ = write n
      fun count sum input = case TextIO.inputLine input of SOME line => count (sum + size line) input | NONE => sum
  in fn () => reading (count 0)
  end)

val () = job "TextIO.input1" (fn n =>
  let val _ = write n
      fun count sum input = case TextIO.input1 input of SOME c => count (sum + ord c) input | NONE => sum
  in fn () => reading (count 0)
  end)

val () = job "TextIO.scanStream" (fn n =>
  let val _ = write n
      val scan = TextIO.scanStream (Int.scan StringCvt.DEC)
      fun count sum input = case scan input of SOME x => count (sum + x) input | NONE => sum
  in fn () => reading (count 0)
  end)

val () = job "BinIO.inputN" (fn n =>
  let val _ = write n
      fun count sum input =
        case Word8Vector.length (BinIO.inputN (input, 16)) of
            0 => (BinIO.closeIn input; sum)
          | bytes => count (sum + bytes) input
  in fn () => count 0 (BinIO.openIn "lines.txt")
  end)

val () = job "OS.Path.fromString" (fn n =>
  let val path = String.concatWith "/" (map Int.toString (numbers n))
  in fn () => length (#arcs (OS.Path.fromString path))
  end)
