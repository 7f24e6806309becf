(* String and Substring, at the lengths where the runtime changes method. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun order LESS = "<" | order EQUAL = "=" | order GREATER = ">"
fun repeat (n, c) = CharVector.tabulate (n, fn _ => c)
val () = row "explode" (fn () => String.concatWith " " (List.tabulate (10, fn n => implode (rev (explode (substring ("abcdefghi", 0, n)))))))
val () = row "concatWith" (fn () => String.concatWith "|" (map (String.concatWith ", ") [[], ["a"], ["", ""], ["a", "b", "c"]]))
val () = row "translate" (fn () => String.translate (fn #"a" => "" | c => implode [c, c]) "banana" ^ String.translate str "")
val () = row "compare" (fn () => concat (map (order o String.compare) [("", ""), ("a", "ab"), ("b", "ab"), ("a\000b", "a\000c"), ("a\000", "a"), ("\200", "z"), ("B", "a")]))
val () = row "affixes" (fn () => String.concatWith " " (map Bool.toString
  [String.isPrefix "" "", String.isPrefix "ab" "a", String.isSuffix "" "a", String.isSuffix "bc" "abc", String.isSuffix "xabc" "abc",
   Substring.isSuffix "b" (Substring.substring ("abc", 0, 2)), Substring.isPrefix "bc" (Substring.substring ("abc", 1, 1))]))
val () = row "lengths" (fn () => Bool.toString (List.all (fn n =>
  let val s = CharVector.tabulate (n, fn i => chr (i mod 251)) val a = CharArray.array (n + 1, #"x")
  in CharArray.copyVec {src = s, dst = a, di = 1};
     implode (explode s) = s andalso String.map (fn c => c) s = s andalso CharArray.vector a = "x" ^ s end) [0, 1, 2047, 2048, 2049, 4096, 4097]))
(* The pattern lies at each offset in turn, and the substring ends just before, at and well after its last character. *)
val () = row "position" (fn () => Bool.toString (List.all (fn offset =>
  let
    val text = repeat (offset + 3, #"a") ^ "abc" ^ repeat (2000, #"a")
    fun found n = Substring.size (#1 (Substring.position "abc" (Substring.substring (text, 3, n))))
  in map found [offset + 2, offset + 3, offset + 1900] = [offset + 2, offset, offset] end) (List.tabulate (800, fn i => i))))
val () = row "long pattern" (fn () =>
  let val unit = repeat (3000, #"a") ^ "b" val text = concat [unit, "a", unit, unit, "c"]
  in String.concatWith " " (map (fn p => Int.toString (Substring.size (#1 (Substring.position p (Substring.full text))))) [unit ^ unit, unit ^ unit ^ "c", unit ^ unit ^ "d"]) end)
val () = row "Substring.compare" (fn () => concat (map (fn n =>
  let fun piece tail = Substring.triml 1 (Substring.full ("z" ^ repeat (n, #"a") ^ tail))
  in concat (map (fn (a, b) => order (Substring.compare (piece a, piece b))) [("", ""), ("", "a"), ("b", "ab")]) end) [0, 31, 32, 33, 80, 1000]))
fun pieces list = concat (map (fn s => "[" ^ Substring.string s ^ "]") list)
val inner = Substring.substring ("x, a,,b ,y", 1, 8)
val () = row "tokens" (fn () => pieces (Substring.tokens (Char.contains ", ") inner) ^ " " ^ pieces (Substring.fields (Char.contains ",") inner))
val () = row "take and drop" (fn () => pieces (map (fn f => f (not o Char.isAlpha) inner) [Substring.takel, Substring.dropl, Substring.taker, Substring.dropr]))
val () = row "concatWith" (fn () => Substring.concatWith "+" [inner, Substring.trimr 7 inner] ^ implode (Substring.explode inner))
val () = row "span" (fn () => pieces [Substring.span (Substring.full "ab", Substring.full "cd")])
(* A written-out list is joined without being built, and still evaluated from left to right. *)
val () = row "written out" (fn () =>
  let val count = ref 0 fun next () = (count := !count + 1; Int.toString (!count))
  in concat [concat [], concat [next ()], String.concatWith (next ()) [next (), "", next ()], String.concatWith "-" ["x"], concat ("<" :: [next (), ">"])] end)
