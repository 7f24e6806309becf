exception Stop
val () = OS.Process.atExit (fn () => TextIO.output (TextIO.stdOut, "cleaned up\n"))
val () = TextIO.output (TextIO.stdOut, "buffered\n")
val () = raise Stop
