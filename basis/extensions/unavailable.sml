(* For members that projects mention but that Lua cannot provide: calling one raises `Fail`. *)
structure Unavailable : sig val function : string -> 'a -> 'b end =
struct
  fun function name _ = raise Fail (name ^ " is not available on Lua")
end
