(* What happens when the program ends: by reaching its end, by `OS.Process.exit` or by an uncaught exception. *)
structure Exit :
sig
  val atExit : (unit -> unit) -> unit
  (* Flushing follows the `atExit` actions, newest stream first. The result cancels it. *)
  val flushAtExit : (unit -> unit) -> unit -> unit
  val exit : int -> 'a
  val terminate : int -> 'a
end =
struct
  val actions : (unit -> unit) list ref = ref []
  (* A cancelled flush is only emptied. The empty ones are swept out after `untilSweep` more have been added. *)
  val flushes : (unit -> unit) option ref list ref = ref []
  val untilSweep = ref 0
  val exiting = ref false
  val lostOutput = ref false

  fun terminate (status : int) = (_lua "exit_process" status : unit; terminate status)

  fun reportLoss cause =
    let
      val message =
        case cause of
          IO.Io {name, cause = SystemError.SysErr (reason, _), ...} => "cannot write to " ^ name ^ ": " ^ reason
        | IO.Io {name, ...} => "cannot write to " ^ name
        | _ => "cannot write buffered output"
    in
      lostOutput := true; _lua "report_error" message : unit
    end

  (* Each step is removed before it runs, so an action that calls `exit` carries on with the rest. *)
  fun finish () =
    ( exiting := true
    ; case (!actions, !flushes) of
        (action :: rest, _) => (actions := rest; action () handle _ => (); finish ())
      | ([], ref NONE :: rest) => (flushes := rest; finish ())
      | ([], ref (SOME flush) :: rest) => (flushes := rest; flush () handle cause => reportLoss cause; finish ())
      | ([], []) => () )

  fun exit status = (finish (); terminate (if status = 0 andalso !lostOutput then 1 else status))

  fun installHook () : unit = _lua "set_exit_hook" (fn () => (finish (); if !lostOutput then terminate 1 else ()))

  fun atExit action = if !exiting then () else (installHook (); actions := action :: !actions)

  fun uncancelled [] = []
    | uncancelled (ref NONE :: rest) = uncancelled rest
    | uncancelled (entry :: rest) = (untilSweep := Unchecked.next (!untilSweep); entry :: uncancelled rest)

  fun flushAtExit flush =
    let val entry = ref (SOME flush)
    in
      installHook ();
      if !untilSweep = 0 then flushes := uncancelled (!flushes) else untilSweep := Unchecked.previous (!untilSweep);
      flushes := entry :: !flushes;
      fn () => entry := NONE
    end
end
