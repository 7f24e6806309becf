signature SIZED = sig
  val size : int

structure Sized :> SIZED = struct val size = 1 end
