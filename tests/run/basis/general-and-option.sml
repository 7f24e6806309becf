(* General, Option and Bool. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun option NONE = "NONE" | option (SOME i) = "SOME " ^ Int.toString i
exception Original
exception Alias = Original
val () = row "names" (fn () => String.concatWith " " (map exnName [Alias, General.Fail "x", Option.Option, List.Empty, Span]))
val () = row "before" (fn () => let val r = ref 1 in Int.toString ((!r before r := 5) * 10 + General.! r) end)
val () = row "compose" (fn () => (str o chr o (fn i => i + 1) o ord) #"a")
val () = row "valOf" (fn () => valOf NONE)
val () = row "getOpt" (fn () => getOpt (NONE, "default") ^ getOpt (SOME "!", "?"))
val even = Option.filter (fn i => i mod 2 = 0)
val () = row "filter" (fn () => option (even 2) ^ " " ^ option (even 3))
val () = row "join" (fn () => String.concatWith " " (map (option o Option.join) [NONE, SOME NONE, SOME (SOME 1)]))
val () = row "compose" (fn () => option (Option.compose (fn i => i + 1, even) 4))
val () = row "composePartial" (fn () => String.concatWith " " (map (option o Option.composePartial (even, Int.fromString)) ["4", "5", "x"]))
val () = Option.app print (Option.map (fn s => s ^ "\n") (SOME "app"))
val () = row "Bool.fromString" (fn () =>
  String.concatWith " " (map (fn s => getOpt (Option.map Bool.toString (Bool.fromString s), "NONE")) ["true", " \tfalse!", "tru", "", "truer"]))
