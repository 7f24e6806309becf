structure Greeting :> sig
  val to : string -> string
end = struct
  fun to name = "Hello, " ^ name ^ "!"
end
