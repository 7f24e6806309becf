(* Characters, strings and substrings. *)

val () = job "String.sub" (fn n =>
  let val s = text n
      fun sum (i, total) = if i < n then sum (i + 1, total + ord (String.sub (s, i))) else total
  in fn () => sum (0, 0)
  end)

val () = job "CharVector.foldl" (fn n =>
  let val s = text n in fn () => CharVector.foldl (fn (c, sum) => sum + ord c) 0 s end)

val () = job "CharVector.tabulate" (fn n => fn () => size (CharVector.tabulate (n, fn i => chr (97 + i mod 26))))

val () = job "String.^" (fn n =>
  let val s = text n in fn () => size (s ^ "," ^ s) end)

val () = job "String.substring" (fn n =>
  let val s = text n in fn () => size (String.substring (s, 1, n - 2)) end)

val () = job "String.concat" (fn n =>
  let val words = map Int.toString (numbers n) in fn () => size (String.concat words) end)

val () = job "String.concatWith" (fn n =>
  let val words = map Int.toString (numbers n) in fn () => size (String.concatWith ", " words) end)

val () = job "String.explode" (fn n =>
  let val s = text n in fn () => ord (hd (explode s)) end)

val () = job "String.implode" (fn n =>
  let val chars = explode (text n) in fn () => size (implode chars) end)

val () = job "String.map" (fn n =>
  let val s = text n in fn () => size (String.map (fn c => if c = #" " then #"_" else Char.toUpper c) s) end)

val () = job "String.translate" (fn n =>
  let val s = text n in fn () => size (String.translate (fn #" " => "%20" | c => str c) s) end)

val () = job "String.tokens" (fn n =>
  let val s = text n in fn () => length (String.tokens Char.isSpace s) end)

val () = job "String.isSubstring" (fn n =>
  let val s = text n in fn () => if String.isSubstring "a needle" s then 1 else 0 end)

val () = job "String.isPrefix" (fn n =>
  let val (s, start) = (text n, text (n - 1)) in fn () => if String.isPrefix start s then 1 else 0 end)

val () = job "String.compare" (fn n =>
  let val (s, t) = (text n, text (n + 1))
  in fn () => case String.compare (s, t) of LESS => 0 | EQUAL => 1 | GREATER => 2
  end)

val () = job "String.toString" (fn n =>
  let val s = text n ^ "\n" in fn () => size (String.toString s) end)

val () = job "String.fromString" (fn n =>
  let val s = text n ^ "\\n" in fn () => size (valOf (String.fromString s)) end)

val () = job "StringCvt.padLeft" (fn n => fn () => size (StringCvt.padLeft #"0" n "12"))

val () = job "Substring.getc" (fn n =>
  let val s = Substring.full (text n)
      fun count (s, letters) =
        case Substring.getc s of
            SOME (c, rest) => count (rest, if Char.isAlpha c then letters + 1 else letters)
          | NONE => letters
  in fn () => count (s, 0)
  end)

val () = job "Substring.splitl" (fn n =>
  let val s = Substring.full (text n ^ ";")
  in fn () => Substring.size (#1 (Substring.splitl (fn c => c <> #";") s))
  end)

val () = job "Substring.position" (fn n =>
  let val s = Substring.full (text n ^ "a needle")
  in fn () => Substring.size (#1 (Substring.position "a needle" s))
  end)
