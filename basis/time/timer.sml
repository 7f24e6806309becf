signature TIMER =
sig
  type cpu_timer
  type real_timer

  val startCPUTimer : unit -> cpu_timer
  val checkCPUTimes :
    cpu_timer -> {nongc : {usr : Time.time, sys : Time.time}, gc : {usr : Time.time, sys : Time.time}}
  val checkCPUTimer : cpu_timer -> {usr : Time.time, sys : Time.time}
  val checkGCTime : cpu_timer -> Time.time
  val totalCPUTimer : unit -> cpu_timer

  val startRealTimer : unit -> real_timer
  val checkRealTimer : real_timer -> Time.time
  val totalRealTimer : unit -> real_timer
end

(* A timer is its clock's reading at the start. Lua has one figure for processor time, which counts as user time. *)
structure Timer :> TIMER =
struct
  type cpu_timer = Time.time
  type real_timer = Time.time

  fun startCPUTimer () = Time.fromReal (_lua "cpu_clock" ())
  fun checkCPUTimer start = {usr = Time.- (startCPUTimer (), start), sys = Time.zeroTime}
  fun checkCPUTimes start = {nongc = checkCPUTimer start, gc = {usr = Time.zeroTime, sys = Time.zeroTime}}
  fun checkGCTime (_ : cpu_timer) = Time.zeroTime
  fun totalCPUTimer () = Time.zeroTime

  val programStart = Time.now ()

  val startRealTimer = Time.now
  fun checkRealTimer start = Time.- (Time.now (), start)
  fun totalRealTimer () = programStart
end
