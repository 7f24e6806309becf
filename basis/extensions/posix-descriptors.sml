(* File descriptors. They are numbers of our own for Lua's files: only 0, 1 and 2 are also the system's. *)
structure Descriptors :>
sig
  eqtype t

  val toInt : t -> int
  val fromInt : int -> t
  val ofFile : File.t -> t
  (* Raises `OS.SysErr` unless the descriptor is open. *)
  val file : t -> File.t
  (* Runs an operation of `File`, reporting its failure as a system call would. *)
  val asSystemCall : (unit -> 'a) -> 'a
end =
struct
  type t = int

  fun toInt descriptor = descriptor
  fun fromInt number = number

  val known = ref [File.stdIn, File.stdOut, File.stdErr]

  fun ofFile file =
    (known := file :: List.filter (fn other => other <> file andalso File.isOpen other) (!known); File.id file)

  fun file descriptor =
    case List.find (fn file => File.id file = descriptor andalso File.isOpen file) (!known) of
      SOME file => file
    | NONE => SystemCall.fail "Bad file descriptor"

  fun asSystemCall operation = operation () handle IO.Io {cause, ...} => raise cause
end
