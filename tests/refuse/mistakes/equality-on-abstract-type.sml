structure Id :> sig type t val fresh : unit -> t end = struct
  type t = int
  fun fresh () = 1
end
val same = Id.fresh () = Id.fresh ()
