open Posix
fun say text = print (text ^ "\n")
fun modeOf path = SysWord.fmt StringCvt.OCT (FileSys.S.toWord (FileSys.ST.mode (FileSys.stat path)))
fun bytes text = Word8VectorSlice.full (Byte.stringToBytes text)

val root = let val name = OS.FileSys.tmpName () in OS.FileSys.remove name; name end
val path = root ^ "/-it's; $(a) file"
val () = (FileSys.mkdir (root, FileSys.S.irwxu); say (modeOf root))

val fd = FileSys.createf (path, FileSys.O_RDWR, FileSys.O.excl, FileSys.S.flags [FileSys.S.irusr, FileSys.S.iwusr])
val () = say (Int.toString (IO.writeVec (fd, bytes "abcdef")) ^ " " ^ modeOf path)
val () = say (Position.toString (IO.lseek (fd, ~4, IO.SEEK_END)))
val () = say (Byte.bytesToString (IO.readVec (fd, 3)))
val () = say (Position.toString (FileSys.ST.size (FileSys.fstat fd)) ^ " " ^ Bool.toString (ProcEnv.isatty fd))
val () = IO.close fd
val () = IO.close fd handle OS.SysErr (_, error) => say (Bool.toString (error = SOME Error.badf))
val () = ignore (FileSys.createf (path, FileSys.O_RDWR, FileSys.O.excl, FileSys.S.irwxu))
  handle OS.SysErr (_, error) => say (Bool.toString (error = SOME Error.exist))

val () = (FileSys.chmod (path, FileSys.S.irwxu); say (modeOf path))
val fd = FileSys.openf (path, FileSys.O_WRONLY, FileSys.O.append)
val () = (ignore (IO.writeVec (fd, bytes "g")); IO.close fd)
val reader = IO.mkTextReader {fd = FileSys.openf (path, FileSys.O_RDONLY, FileSys.O.flags []), name = path, initBlkMode = true}
val () = say (TextIO.inputAll (TextIO.mkInstream (TextIO.StreamIO.mkInstream (reader, ""))))
val descriptors = List.tabulate (60, fn i =>
  let val fd = FileSys.openf (path, FileSys.O_RDONLY, FileSys.O.flags []) in if i mod 3 = 0 then () else IO.close fd; fd end)
val () = say (Int.toString (length (List.filter (fn fd => (IO.close fd; true) handle OS.SysErr _ => false) descriptors)) ^ " were open")
val () = (FileSys.unlink path; FileSys.rmdir root)

val () = say (case Process.fromStatus (OS.Process.system "exit 7") of Process.W_EXITSTATUS code => Word8.toString code | _ => "?")
val () = say (Bool.toString (List.exists (fn entry => entry = "PATH=" ^ valOf (ProcEnv.getenv "PATH")) (ProcEnv.environ ())))
val () = (ignore (IO.writeVec (FileSys.stdout, bytes "done\n")); Process.exit 0w0)
