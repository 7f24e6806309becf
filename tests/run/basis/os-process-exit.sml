(* Actions run newest first. One that raises, registers another or exits does not stop the rest. *)
fun say text = TextIO.output (TextIO.stdOut, text ^ "\n")
val () = say (Bool.toString (OS.Process.isSuccess (OS.Process.system "exit 3")))
val () = say (getOpt (OS.Process.getEnv "SMLUA_NO_SUCH_VARIABLE", "unset"))
val () = OS.Process.atExit (fn () => say "last")
val () = OS.Process.atExit (fn () => (say "exits"; OS.Process.exit OS.Process.success))
val () = OS.Process.atExit (fn () => OS.Process.atExit (fn () => say "never"))
val () = OS.Process.atExit (fn () => (say "raises"; raise Domain))
val () = OS.Process.exit OS.Process.success handle _ => say "exit is not an exception"
