(* Lua knows little of its process, so most of this asks a shell. *)
structure PosixProcEnv =
struct
  local
    structure Uid = PosixNumber ()
    structure Gid = PosixNumber ()

    fun number command = SysWord.fromLargeInt (valOf (LargeInt.fromString (Shell.outputOf command)))
  in
    type pid = PosixProcess.pid
    type uid = Uid.t
    type gid = Gid.t
    type file_desc = Descriptors.t

    val uidToWord = Uid.toWord
    val wordToUid = Uid.fromWord
    val gidToWord = Gid.toWord
    val wordToGid = Gid.fromWord

    fun getpid () = PosixProcess.wordToPid (number "echo $PPID")
    fun getuid () = wordToUid (number "id -ru")
    fun geteuid () = wordToUid (number "id -u")
    fun getgid () = wordToGid (number "id -rg")
    fun getegid () = wordToGid (number "id -g")

    fun uname () =
      map (fn (name, flag) => (name, Shell.outputOf ("uname " ^ flag)))
        [("sysname", "-s"), ("nodename", "-n"), ("release", "-r"), ("version", "-v"), ("machine", "-m")]

    fun time () = Time.fromSeconds (Time.toSeconds (Time.now ()))

    val getenv = OSProcess.getEnv

    (* The shell gives the names; it may add to the environment, so the values are read here. *)
    fun environ () =
      let
        fun variable entry =
          let val name = hd (String.fields (fn char => char = #"=") entry)
          in Option.map (fn value => name ^ "=" ^ value) (getenv name) end
      in
        List.mapPartial variable (String.tokens (fn char => char = #"\000") (Shell.outputOf "env -0"))
      end

    fun isatty descriptor = OSIO.kind (Descriptors.file descriptor) = OSIO.Kind.tty
  end
end
