(* Lua has no sockets. The SML/NJ library's generated project files import this name, and use nothing of it. *)
structure Socket = struct end
