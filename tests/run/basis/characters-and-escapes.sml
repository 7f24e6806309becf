(* Character classes, and characters and strings as SML and C write them. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
val all = CharVector.tabulate (256, chr)
val () = app (fn (name, holds) => row name (fn () => String.toString (implode (List.filter holds (explode all)))))
  [("alpha", Char.isAlpha), ("alphaNum", Char.isAlphaNum), ("cntrl", Char.isCntrl), ("digit", Char.isDigit), ("graph", Char.isGraph),
   ("hex", Char.isHexDigit), ("lower", Char.isLower), ("print", Char.isPrint), ("punct", Char.isPunct), ("space", Char.isSpace),
   ("upper", Char.isUpper), ("contains", Char.contains "%.\000]")]
val () = row "case" (fn () => String.toString (String.map Char.toUpper "@AZ[`az{\233" ^ String.map Char.toLower "@AZ[`az{\201"))
val () = row "succ" (fn () => str (Char.succ Char.maxChar))
val () = row "pred" (fn () => str (Char.pred Char.minChar))
val () = row "SML" (fn () => String.toString all)
val () = row "C" (fn () => String.toCString all)
val () = row "round trips" (fn () => String.concatWith " " (map Bool.toString
  [String.translate Char.toString all = String.toString all, String.translate Char.toCString all = String.toCString all,
   String.fromString (String.toString all) = SOME all, String.fromCString (String.toCString all) = SOME all]))
fun reads name read = app (fn text => row (name ^ " " ^ String.toString text) (fn () =>
  case read text of SOME s => "<" ^ String.toString s ^ ">" | NONE => "NONE"))
val () = reads "char" (Option.map str o Char.fromString) ["", "ab", "\\065", "\\256", "\\65", "\\u0041", "\\u0100", "\\^A", "\\^a", "\\ \n \\x", "\\q", "\n"]
val () = reads "C char" (Option.map str o Char.fromCString) ["\\0", "\\1018", "\\400", "\\x41g", "\\x0000041", "\\x100", "\\x", "\\?", "'"]
val () = reads "string" String.fromString ["", "a\\tb", "\\q", "a\\q", "a\^Db", "a\\ \\b", "\\ \\", "\\ a"]
val () = row "pad" (fn () => concat [StringCvt.padLeft #"." 4 "ab", "|", StringCvt.padRight #"." 4 "ab", "|", StringCvt.padLeft #"." ~1 "ab"])
val () = row "splitl" (fn () => let val (word, rest) = StringCvt.splitl Char.isAlpha List.getItem (StringCvt.skipWS List.getItem (explode " \nab1c")) in word ^ "|" ^ implode rest end)
