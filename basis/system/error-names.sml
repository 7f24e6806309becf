(* The POSIX names of the system's errors, and their numbers on Linux. *)
structure ErrorNames :
sig
  val errorName : SystemError.syserror -> string
  val syserror : string -> SystemError.syserror option
  (* 0 for an error with no known number. *)
  val toNumber : SystemError.syserror -> int
  val fromNumber : int -> SystemError.syserror
end =
struct
  val known =
    [ (1, "perm", "Operation not permitted")
    , (2, "noent", "No such file or directory")
    , (3, "srch", "No such process")
    , (4, "intr", "Interrupted system call")
    , (5, "io", "Input/output error")
    , (6, "nxio", "No such device or address")
    , (7, "toobig", "Argument list too long")
    , (8, "noexec", "Exec format error")
    , (9, "badf", "Bad file descriptor")
    , (10, "child", "No child processes")
    , (11, "again", "Resource temporarily unavailable")
    , (12, "nomem", "Cannot allocate memory")
    , (13, "acces", "Permission denied")
    , (14, "fault", "Bad address")
    , (16, "busy", "Device or resource busy")
    , (17, "exist", "File exists")
    , (18, "xdev", "Invalid cross-device link")
    , (19, "nodev", "No such device")
    , (20, "notdir", "Not a directory")
    , (21, "isdir", "Is a directory")
    , (22, "inval", "Invalid argument")
    , (23, "nfile", "Too many open files in system")
    , (24, "mfile", "Too many open files")
    , (25, "notty", "Inappropriate ioctl for device")
    , (27, "fbig", "File too large")
    , (28, "nospc", "No space left on device")
    , (29, "spipe", "Illegal seek")
    , (30, "rofs", "Read-only file system")
    , (31, "mlink", "Too many links")
    , (32, "pipe", "Broken pipe")
    , (33, "dom", "Numerical argument out of domain")
    , (34, "range", "Numerical result out of range")
    , (35, "deadlk", "Resource deadlock avoided")
    , (36, "nametoolong", "File name too long")
    , (37, "nolck", "No locks available")
    , (38, "nosys", "Function not implemented")
    , (39, "notempty", "Directory not empty")
    , (40, "loop", "Too many levels of symbolic links")
    , (74, "badmsg", "Bad message")
    , (90, "msgsize", "Message too long")
    , (95, "notsup", "Operation not supported")
    , (115, "inprogress", "Operation now in progress")
    , (125, "canceled", "Operation canceled") ]

  (* An error with no POSIX name is named by its message, after this. *)
  val unnamed = "error: "
  val unknown = "Unknown error "

  fun after (prefix, text) =
    if String.isPrefix prefix text then SOME (String.extract (text, size prefix, NONE)) else NONE

  fun entry error = List.find (fn (_, _, message) => message = SystemError.message error) known

  fun errorName error = case entry error of SOME (_, name, _) => name | NONE => unnamed ^ SystemError.message error

  fun syserror name =
    case List.find (fn (_, other, _) => other = name) known of
      SOME (_, _, message) => SOME (SystemError.fromMessage message)
    | NONE => Option.map SystemError.fromMessage (after (unnamed, name))

  fun toNumber error =
    case entry error of
      SOME (number, _, _) => number
    | NONE => getOpt (Option.mapPartial Int.fromString (after (unknown, SystemError.message error)), 0)

  fun fromNumber number =
    case List.find (fn (other, _, _) => other = number) known of
      SOME (_, _, message) => SystemError.fromMessage message
    | NONE => SystemError.fromMessage (unknown ^ Int.toString number)
end
