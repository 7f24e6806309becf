(* What Lua's `require` gives. *)
structure Export = struct
  fun to name = Greeting.to (getOpt (name, "world"))
end
