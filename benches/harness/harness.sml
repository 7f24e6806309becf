(* Times the jobs of a family, as harness.lua does for their twins. *)

(* Prepares a job for each size, and repeats it for long enough to time. *)
fun job (name : string) (prepare : int -> unit -> int) : unit =
  let
    fun measure size =
      let
        (* Called from an array, the job is unknown to the optimiser, which cannot drop it or move it from the loop. *)
        val run = Array.sub (Array.array (1, prepare size), 0)
        val result = run ()
        fun repeat count = if count = 0 then () else (ignore (run ()); repeat (count - 1))
        fun nanoseconds count =
          let
            val () = MLton.GC.collect ()
            val timer = Timer.startCPUTimer ()
            val () = repeat count
            val seconds = Time.toReal (#usr (Timer.checkCPUTimer timer))
          in
            if seconds < 0.02 then nanoseconds (4 * count) else round (1e9 * seconds / real count)
          end
      in
        print (String.concatWith "\t" (name :: map Int.toString [size, result, nanoseconds 1]) ^ "\n")
      end
  in
    app measure [10, 20000]
  end

(* Element `i` of the inputs, from 0. *)
fun number i = i * 7919 mod 10007
fun numbers n = List.tabulate (n, number)
fun text n = CharVector.tabulate (n, fn i => if i mod 6 = 5 then #" " else chr (97 + number i mod 26))
