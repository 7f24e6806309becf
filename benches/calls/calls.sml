(* Calls with scalar arguments, in both directions. `compare.lua` has the same calls in plain Lua. *)
structure Export =
struct
  fun add (a, b) : int = a + b
  fun scale (x, factor) : real = x * factor
  fun pick flag (yes : string) no = if flag then yes else no

  (* Calls of the host's functions of the same names. *)
  local
    val add : int * int -> int = Lua.import "host.add"
    val scale : real * real -> real = Lua.import "host.scale"
    val pick : bool -> string -> string -> string = Lua.import "host.pick"
    val adder : int * int -> int = Lua.from (Lua.field (Lua.field (Lua.globals, "host"), "add"))
    fun repeat (0, _, x) = x
      | repeat (n, f, x) = repeat (n - 1, f, f x)
  in
    fun callAdd n = repeat (n, fn x => add (x, 1), 0)
    fun callScale n = repeat (n, fn x => scale (x, 1.0), 1.0)
    fun callPick n = repeat (n, fn x => pick true x "no", "yes")
    fun callValue n = repeat (n, fn x => adder (x, 1), 0)
  end

  (* With this a callback can recurse through Lua, so every call keeps the count of depth. *)
  fun nest (f : int -> int, n) = if n = 0 then 0 else 1 + f (nest (f, n - 1))
end
