(* The two ways in which the runtime reports a failure, turned into `OS.SysErr`. *)
structure SystemCall :
sig
  val check : string option -> unit
  val result : 'a option * string -> 'a
  val fail : string -> 'a
end =
struct
  fun fail message = raise SystemError.toExn message

  fun check NONE = ()
    | check (SOME message) = fail message

  fun result (SOME value, _) = value
    | result (NONE, message) = fail message
end
