(* Coroutines whose two ends are both SML. Values pass through cells, so they have any type and are not converted. *)
signature LUA_COROUTINE =
sig
  type ('input, 'output) t
  datatype status = Suspended | Running | Dead

  val create : (('output -> 'input) -> 'input -> unit) -> ('input, 'output) t
  val resume : ('input, 'output) t * 'input -> 'output option
  val status : ('input, 'output) t -> status
end

structure LuaCoroutine :> LUA_COROUTINE =
struct
  type raw = LuaGlue.raw
  datatype status = Suspended | Running | Dead
  type ('input, 'output) t = {thread : raw, input : 'input option ref, output : 'output option ref, status : status ref}

  fun take cell = !cell before cell := NONE
  fun misuse message = raise LuaGlue.Error (LuaGlue.toValue (LuaGlue.writeString message))

  fun create body =
    let
      val (input, output, status) = (ref NONE, ref NONE, ref Suspended)
      fun yield (thread : raw) x =
        if !status <> Running then misuse "cannot yield from a coroutine that is not running"
        else (output := SOME x; _prim "ForeignCall" (_lua "lua_yield" : raw, thread) : unit; valOf (take input))
      val start : raw = _prim "ForeignFunction" (fn thread => body (yield thread) (valOf (take input)) : unit)
    in
      {thread = _lua "lua_new_thread" start : raw, input = input, output = output, status = status}
    end

  fun resume ({thread, input, output, status} : ('input, 'output) t, x) =
    case !status of
      Dead => misuse "cannot resume a dead coroutine"
    | Running => misuse "cannot resume a running coroutine"
    | Suspended =>
        let
          val () = (input := SOME x; status := Running)
          val (succeeded, raised) = _prim "ForeignCall" (_lua "lua_resume" : raw, thread)
          val yielded = take output
        in
          status := (if isSome yielded then Suspended else Dead);
          if succeeded then yielded else raise LuaGlue.readExn (raised, LuaGlue.nothing, LuaGlue.nothing)
        end

  fun status (coroutine : ('input, 'output) t) = !(#status coroutine)
end
