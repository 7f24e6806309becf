(* A program sees each function without its first arguments of the types `subject`, `reader`, `writer`, `caller` and
   `importer`, which the compiler supplies. *)
signature LUA =
sig
  eqtype value
  exception Error of value
  datatype varargs = datatype LuaGlue.varargs
  datatype result = datatype LuaGlue.result

  val import : 'a LuaGlue.importer -> string -> 'a
  val method : 'a LuaGlue.caller -> string -> 'a
  val from : LuaGlue.subject -> 'a LuaGlue.reader -> value -> 'a
  val to : 'a LuaGlue.writer -> 'a -> value
  val get : 'a LuaGlue.reader -> value * string -> 'a
  val set : 'a LuaGlue.writer -> value * string * 'a -> unit
  val pairs : 'k LuaGlue.reader -> 'v LuaGlue.reader -> value -> ('k * 'v) list

  val none : value
  val globals : value
  val require : string -> value
  val field : value * string -> value
  val isNil : value -> bool
  val typeName : value -> string
  val toString : value -> string

  structure Table :
  sig
    type ('k, 'v) t

    val new : unit -> ('k, 'v) t
    val length : (int, 'v) t -> int
    val get : 'k LuaGlue.writer -> 'v LuaGlue.reader -> ('k, 'v) t * 'k -> 'v option
    val set : 'k LuaGlue.writer -> 'v LuaGlue.writer -> ('k, 'v) t * 'k * 'v -> unit
    val remove : 'k LuaGlue.writer -> ('k, 'v) t * 'k -> unit
    val fold : 'k LuaGlue.reader -> 'v LuaGlue.reader -> ('k * 'v * 'a -> 'a) -> 'a -> ('k, 'v) t -> 'a
  end

  structure Pattern : LUA_PATTERN
  structure Coroutine : LUA_COROUTINE
end

structure Lua : LUA =
struct
  structure G = LuaGlue

  type value = G.value
  exception Error = G.Error
  datatype varargs = datatype G.varargs
  datatype result = datatype G.result

  val none : value = _lua "lua_nil"
  val globals : value = _lua "lua_globals"
  val text = G.writeString

  fun callRuntime (function : G.raw, arg : G.raw) : G.raw = _prim "ForeignCall" (function, arg)

  (* Indexing nil is the usual mistake, and Lua's own message would name a variable of the compiled code. *)
  fun indexable (owner, name) =
    (if G.isNil owner then G.mismatch ((owner, G.nothing, text ("the owner of " ^ name)), "table") else (); owner)

  fun rawField (owner, name) = G.get (indexable (owner, name), text name)

  fun import (G.Importer convert) name = convert (fn _ => callRuntime (_lua "lua_find", text name), name)
  fun method (G.Caller convert) name = convert (fn object => rawField (object, name), name)
  fun from (G.Subject subject) (G.Reader read) value = read (G.writeValue value, G.nothing, text subject)
  fun to (G.Writer write) x = G.toValue (write x)
  fun get (G.Reader read) (owner, name) = read (rawField (G.writeValue owner, name), G.nothing, text name)
  fun set (G.Writer write) (owner, name, x) = G.set (indexable (G.writeValue owner, name), text name, write x)

  fun require name = G.toValue (callRuntime (G.get (G.globals, text "require"), text name))
  fun field (owner, name) = G.toValue (rawField (G.writeValue owner, name))
  fun isNil value = value = none
  fun typeName value = G.typeOf (G.writeValue value)
  fun toString value : string = _prim "Cast" (callRuntime (_lua "lua_tostring", G.writeValue value))

  structure Table =
  struct
    type ('k, 'v) t = ('k, 'v) G.table

    val here : G.raw = _lua "lua_any_table"

    fun new () = G.Table (G.newTable ())
    fun length (G.Table table) : int =
      _prim "Convert" (G.readInt (callRuntime (_lua "lua_length", table), G.nothing, text "length"))
    fun set (G.Writer writeKey) (G.Writer write) (G.Table table, key, x) = G.set (table, writeKey key, write x)
    fun remove (G.Writer writeKey) (G.Table table, key) = G.set (table, writeKey key, G.nothing)

    fun get (G.Writer writeKey) (G.Reader read) (G.Table table, key) =
      let val key = writeKey key in G.readOption (read, (G.get (table, key), here, key)) end

    fun fold (G.Reader readKey) (G.Reader read) f initial (G.Table table) =
      let
        val (next : G.raw, state : G.raw, first : G.raw) = _prim "ForeignCall" (_lua "lua_pairs" : G.raw, table)
        fun loop (previous : G.raw, result) =
          let val (key, x) = _prim "ForeignCall" (next, state, previous)
          in
            if G.isNil key then result
            else loop (key, f (readKey (key, G.nothing, text "a key of the table"), read (x, here, key), result))
          end
      in loop (first, initial) end
  end

  fun pairs readKey read value =
    let val table = G.expect ((G.writeValue value, G.nothing, text "Lua.pairs"), "table")
    in rev (Table.fold readKey read (fn (key, x, rest) => (key, x) :: rest) [] (G.Table table)) end

  structure Pattern = LuaPattern
  structure Coroutine = LuaCoroutine
end
