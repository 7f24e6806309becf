structure F = OS.FileSys
fun say text = print (text ^ "\n")
fun sayBools bools = say (String.concatWith " " (map Bool.toString bools))
fun fails action =
  (action (); say "no failure")
  handle OS.SysErr (message, SOME error) =>
    sayBools [message = OS.errorMsg error, OS.syserror (OS.errorName error) = SOME error]
fun failsWith expected action = (action (); say "no failure") handle OS.SysErr (_, error) => sayBools [error = SOME expected]

val root = let val name = F.tmpName () in F.remove name; F.mkDir name; F.fullPath name end
val () = (F.chDir root; sayBools [F.getDir () = root])

val odd = "it's $(a) \"file\": \233"
val () = let val out = TextIO.openOut odd in TextIO.output (out, "12345"); TextIO.closeOut out end
val () = F.mkDir "sub"
val () = Posix.FileSys.symlink {old = "../" ^ odd, new = "sub/link"}
val () = Posix.FileSys.symlink {old = "loop", new = "loop"}

val () = sayBools [F.isDir "sub", F.isDir odd, F.isLink "sub/link", F.isLink odd]
val () = sayBools [F.access (odd, []), F.access (odd, [F.A_READ, F.A_WRITE]), F.access (odd, [F.A_EXEC]), F.access ("none", [])]
val () = say (Position.toString (F.fileSize "sub/link"))
val () = sayBools [F.readLink "sub/link" = "../" ^ odd, F.fullPath "sub/./link" = root ^ "/" ^ odd, F.realPath "sub/link" = odd]
val () = sayBools [F.fileId odd = F.fileId "sub/link", F.compare (F.fileId odd, F.fileId "sub") = EQUAL]
val () = (F.setTime (odd, SOME (Time.fromSeconds 86400)); say (Time.toString (F.modTime odd)))

val dir = F.openDir "sub"
val () = say (valOf (F.readDir dir))
val () = sayBools [isSome (F.readDir dir)]
val () = (F.rewindDir dir; say (valOf (F.readDir dir)); F.closeDir dir; F.closeDir dir)

val () = fails (fn () => F.isDir "none")
val () = failsWith Posix.Error.noent (fn () => F.openDir "none")
val () = failsWith Posix.Error.noent (fn () => F.chDir "none")
val () = failsWith Posix.Error.noent (fn () => F.fullPath "none/..")
val () = failsWith Posix.Error.exist (fn () => F.mkDir "sub")
val () = failsWith Posix.Error.notempty (fn () => F.rmDir "sub")
val () = failsWith Posix.Error.loop (fn () => F.fullPath "loop")
val () = failsWith Posix.Error.inval (fn () => F.readLink odd)

val () = (F.remove "sub/link"; F.remove "loop")
val () = failsWith Posix.Error.isdir (fn () => F.remove "sub")
val () = (F.rename {old = odd, new = "kept"}; F.remove "kept\000not" handle OS.SysErr _ => ())
val () = (F.remove "kept"; F.rmDir "sub"; F.chDir "/"; F.rmDir root; sayBools [F.access (root, [])])
