structure Counter : sig val next : unit -> int end = struct
  val count = ref 0
  fun next () = (count := !count + 1; !count)
end
val () = Counter.count := 0
