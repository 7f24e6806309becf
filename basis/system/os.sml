signature OS =
sig
  structure FileSys : OS_FILE_SYS
  structure IO : OS_IO
  structure Path : OS_PATH
  structure Process : OS_PROCESS

  eqtype syserror
  exception SysErr of string * syserror option

  val errorMsg : syserror -> string
  val errorName : syserror -> string
  val syserror : string -> syserror option
end

structure OS : OS =
struct
  structure FileSys = OSFileSys
  structure IO = OSIO
  structure Path = OSPath
  structure Process = OSProcess

  type syserror = SystemError.syserror
  exception SysErr = SystemError.SysErr

  val errorMsg = SystemError.message
  val errorName = ErrorNames.errorName
  val syserror = ErrorNames.syserror
end
