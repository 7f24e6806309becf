(* The library's exceptions that carry text show it; others show their name. *)
exception Mine of string
val () = app (fn e => print (exnMessage e ^ "\n"))
  [Fail "why", Mine "hidden", Div, OS.SysErr ("no such file", NONE),
   IO.Io {function = "openIn", name = "notes.txt", cause = OS.SysErr ("no such file", NONE)}]
