signature OS_IO =
sig
  eqtype iodesc
  val hash : iodesc -> word
  val compare : iodesc * iodesc -> order

  eqtype iodesc_kind
  val kind : iodesc -> iodesc_kind

  structure Kind :
  sig
    val file : iodesc_kind
    val dir : iodesc_kind
    val symlink : iodesc_kind
    val tty : iodesc_kind
    val pipe : iodesc_kind
    val socket : iodesc_kind
    val device : iodesc_kind
  end

  eqtype poll_desc
  type poll_info

  val pollDesc : iodesc -> poll_desc option
  val pollToIODesc : poll_desc -> iodesc

  exception Poll
  val pollIn : poll_desc -> poll_desc
  val pollOut : poll_desc -> poll_desc
  val pollPri : poll_desc -> poll_desc

  val poll : poll_desc list * Time.time option -> poll_info list
  val isIn : poll_info -> bool
  val isOut : poll_info -> bool
  val isPri : poll_info -> bool
  val infoToPollDesc : poll_info -> poll_desc
end

structure OSIO :> OS_IO where type iodesc = File.t =
struct
  type iodesc = File.t

  fun hash file : word = _prim "Convert" (File.id file)
  fun compare (a, b) = Int.compare (File.id a, File.id b)

  datatype iodesc_kind = Regular | Directory | Symlink | Terminal | Pipe | Socket | Device

  structure Kind =
  struct
    val file = Regular
    val dir = Directory
    val symlink = Symlink
    val tty = Terminal
    val pipe = Pipe
    val socket = Socket
    val device = Device
  end

  fun checkOpen file = if File.isOpen file then () else SystemCall.fail "Bad file descriptor"

  (* Only the standard files are sure to have the same number in a shell. *)
  fun kind file =
    ( checkOpen file
    ; if File.id file <= 2 andalso Shell.test ("-t", Int.toString (File.id file)) then Terminal
      else if File.canSeek file then Regular
      else Pipe )

  type poll_desc = {file : File.t, input : bool, output : bool}
  type poll_info = poll_desc

  exception Poll

  (* Lua cannot wait on a descriptor, so only files, which are always ready, can be polled. *)
  fun pollDesc file = if File.canSeek file then SOME {file = file, input = false, output = false} else NONE

  fun pollToIODesc (desc : poll_desc) = #file desc
  fun pollIn ({file, output, ...} : poll_desc) = {file = file, input = true, output = output}
  fun pollOut ({file, input, ...} : poll_desc) = {file = file, input = input, output = true}
  fun pollPri (_ : poll_desc) : poll_desc = raise Poll

  fun isIn (info : poll_info) = #input info
  fun isOut (info : poll_info) = #output info
  fun isPri (_ : poll_info) = false
  fun infoToPollDesc (info : poll_info) = info

  fun poll (descs, timeout) =
    case (List.filter (fn desc => (checkOpen (#file desc); isIn desc orelse isOut desc)) descs, timeout) of
      ([], SOME time) => (OSProcess.sleep time; [])
    | ([], NONE) => (OSProcess.sleep (Time.fromSeconds 3600); poll (descs, timeout))
    | (ready, _) => ready
end
