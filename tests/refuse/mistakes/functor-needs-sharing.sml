signature SOURCE = sig type t val get : unit -> t end
signature SINK = sig type t val put : t -> unit end
functor Pipe (structure From : SOURCE structure To : SINK) = struct
  fun run () = To.put (From.get ())
end
