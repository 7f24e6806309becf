(* The file, descriptor, environment and exit parts of Posix. Being partial, it does not claim the signature POSIX. *)
structure Posix =
struct
  structure Error = PosixError
  structure FileSys = PosixFileSys
  structure IO = PosixIO
  structure ProcEnv = PosixProcEnv
  structure Process = PosixProcess
  structure Signal = PosixSignal
end
