(* A user, group, process, device or inode number. Each application makes a new type. *)
functor PosixNumber () :> sig eqtype t val fromWord : SysWord.word -> t val toWord : t -> SysWord.word end =
struct
  type t = SysWord.word

  fun fromWord word = word
  fun toWord number = number
end

structure PosixProcess =
struct
  local
    structure Pid = PosixNumber ()
    fun missing name argument = Unavailable.function ("Posix.Process." ^ name) argument
  in
    type signal = PosixSignal.signal
    type pid = Pid.t

    val wordToPid = Pid.fromWord
    val pidToWord = Pid.toWord

    datatype waitpid_arg = W_ANY_CHILD | W_CHILD of pid | W_SAME_GROUP | W_GROUP of pid
    datatype exit_status = W_EXITED | W_EXITSTATUS of Word8.word | W_SIGNALED of signal | W_STOPPED of signal
    datatype killpid_arg = K_PROC of pid | K_SAME_GROUP | K_GROUP of pid

    structure W =
    struct
      local structure Flags = BitFlags (val all : SysWord.word = 0w2) in open Flags end

      val untraced = all
    end

    fun fromStatus status =
      case OSProcess.statusCode status of
        0 => W_EXITED
      | code =>
          if code < 256 then W_EXITSTATUS (Word8.fromInt code)
          else W_SIGNALED (PosixSignal.fromWord (SysWord.fromInt (code - 256)))

    fun exit status = Exit.terminate (Word8.toInt status)

    fun sleep time = (OSProcess.sleep time; Time.zeroTime)

    fun fork () : pid option = missing "fork" ()
    fun exec (command : string * string list) = missing "exec" command
    fun exece (command : string * string list * string list) = missing "exece" command
    fun execp (command : string * string list) = missing "execp" command
    fun wait () : pid * exit_status = missing "wait" ()
    fun waitpid (which : waitpid_arg * W.flags list) : pid * exit_status = missing "waitpid" which
    fun waitpid_nh (which : waitpid_arg * W.flags list) : (pid * exit_status) option = missing "waitpid_nh" which
    fun kill (which : killpid_arg * signal) : unit = missing "kill" which
    fun alarm (time : Time.time) : Time.time = missing "alarm" time
    fun pause () : unit = missing "pause" ()
  end
end
