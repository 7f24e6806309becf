(* Texts at the edges of the quick ways to read them. *)
fun line show items = print (String.concatWith " | " (map show items) ^ "\n")
fun result show read text = (case read text of SOME x => show x | NONE => "NONE") handle Overflow => "Overflow"
fun quoted text = "<" ^ String.toString text ^ ">"

val () = line (result quoted String.fromString)
  ["", "plain", " !#[]^_~", "a\\nb\\tc", "\\n\\n", "ab\\q", "\\q", "ab\ncd", "\n", "ab\127", "ab\200", "ab\\",
   "a\\ \\b", "a\\ \\", "\\ \\", "\\ \\\\q", "a\\065\\^Ab", "a\\256"]
val () = line (result quoted String.fromCString) ["", "plain", "a\\x41z\\101?", "ab\ncd", "\n"]
val () = line (result (quoted o WideString.toString) WideString.fromString) ["", "ab\\u0416cd", "\n"]

val () = line (result Word8.toString Word8.fromString)
  ["", "0", "fF", "100", "00000ff", "0x1f", "0wx1f", " 1f", "-1", "1g"]
val () = line (result Word64.toString Word64.fromString)
  ["FFFFFFF", "FFFFFFFF", "FFFFFFFFFFFFFFF", "FFFFFFFFFFFFFFFF", "10000000000000000"]

fun scanned radix text =
  case Int.scan radix Substring.getc (Substring.full text) of
    SOME (i, rest) => Int.toString i ^ quoted (Substring.string rest)
  | NONE => "NONE"
val () = line (scanned StringCvt.DEC) ["", " ", "12a", " \n\t7", "007", " ~0", "- 1", "+5 ", "a", ":"]
val () = line (scanned StringCvt.HEX) ["f", " 0x1F", "~0x", "g"]
val () = line (scanned StringCvt.BIN) ["102", "2"]

val () = line (result (Real.fmt (StringCvt.SCI (SOME 2))) Real.fromString)
  ["~1.5", "+1.5", "1e3", "1E~3", "1e+3", ".5e1", "1.e3", "1e", "1e~", "e1", "~~1", "1~1", "~0e1", "1e999", "~1e~999"]

val date =
  Date.date {year = 2005, month = Date.Feb, day = 3, hour = 0, minute = 9, second = 59, offset = SOME Time.zeroTime}
val () = line (fn format => quoted (Date.fmt format date)) ["", "%", "a%", "%%d", "%d%m%y", "%H:%M:%S %I %j %U %W"]
