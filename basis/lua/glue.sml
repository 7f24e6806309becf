(* The pieces of which the compiler builds conversions between SML and Lua. It finds them by name. *)
structure LuaGlue =
struct
  structure Foreign :> sig eqtype t end = struct type t = unit ref end

  (* Any Lua value, even nil, and so never to be stored in an SML value. *)
  datatype raw = Raw of Foreign.t
  (* Any Lua value, with stand-ins for nil and false. *)
  datatype value = Value of Foreign.t
  (* What a type variable of an exported value stands for: a `value` other than nil. *)
  datatype any = Any of value
  datatype ('key, 'value) table = Table of raw
  datatype 'a varargs = Varargs of 'a list
  datatype 'a result = Ok of 'a | Err of string
  type bool = bool
  type 'a list = 'a list
  type 'a option = 'a option
  exception Error of value

  (* A value, the trail to its owner, and the step from there. *)
  type incoming = raw * raw * raw

  (* When a program uses a function whose first arguments have these types, the compiler supplies them. *)
  datatype 'a reader = Reader of incoming -> 'a
  datatype 'a writer = Writer of 'a -> raw
  (* Takes a name, and a way to find a Lua value. A function is found at each call, from its first argument. *)
  datatype 'a importer = Importer of (raw -> raw) * string -> 'a
  (* The same, for functions only. *)
  datatype 'a caller = Caller of (raw -> raw) * string -> 'a
  (* What messages call the value. *)
  datatype subject = Subject of string

  type integer = Primitive.lua_int

  val nothing : raw = _lua "nil"
  val globals : raw = _lua "lua_globals"
  val same : raw * raw -> bool = _prim "Identical"
  val get : raw * raw -> raw = _prim "ForeignGet"
  val set : raw * raw * raw -> unit = _prim "ForeignSet"
  val newTable : unit -> raw = _prim "ForeignTable"
  val typeOf : raw -> string = _lua pure "lua_type"
  val numberType : raw -> raw = _lua pure "math_type"
  val toText : raw -> string = _lua "lua_tostring"
  val next : integer -> integer = fn i => _prim "AddUnchecked" (i, 1)

  fun hasIntegers () = _prim "Width" (0 : integer) = 64
  fun isNil raw = same (raw, nothing)
  fun getUnlessNil (owner, key) = if isNil owner then nothing else get (owner, key)

  val writeBool : bool -> raw = _prim "Cast"
  val writeInt : integer -> raw = _prim "Cast"
  val writeReal : Primitive.real64 -> raw = _prim "Cast"
  val writeReal32 : Primitive.real32 -> raw = _prim "Cast"
  val writeString : string -> raw = _prim "Cast"
  val writeValue : value -> raw = _lua pure "lua_unpack"
  val writeExn : exn -> raw = _lua "lua_error_value"
  val writeHandle : raw * 'a -> raw = _lua "lua_handle"
  fun writeWord64 (word : Primitive.word64) = writeInt (_prim "ConvertSigned" word)
  fun writeInt64 (number : Primitive.int64) = writeInt (_prim "Convert" number)
  fun writeIntInf (number : Primitive.intinf) = writeInt (_prim "Convert" number)
  fun writeChar char = writeString (_prim "CharToString" char)
  fun writeAny (Any value) = writeValue value
  fun writeOption (write, SOME x) : raw = write x
    | writeOption (_, NONE) = nothing

  fun element (raw, index) = (if isNil raw then _lua "lua_hole" (writeInt index) else (); raw)

  (* Stores the elements from 1 on, and counts them. *)
  fun fill (table, write, list) =
    let
      fun loop ([], count) = count
        | loop (x :: rest, count) = (set (table, writeInt (next count), write (x, next count)); loop (rest, next count))
    in loop (list, 0) end

  fun writeList (write, list) =
    let val table = newTable ()
    in ignore (fill (table, fn (x, index) => element (write x, index), list)); table end

  fun writeVarargs (write, Varargs list) =
    let val table = newTable ()
    in set (table, writeString "n", writeInt (fill (table, fn (x, _) => write x, list))); table end

  fun writeVector (write, vector) =
    let
      val table = newTable ()
      fun store i =
        let val index = next (_prim "Convert" i)
        in set (table, writeInt index, element (write (Unchecked.vectorSub (vector, i)), index)) end
    in Unchecked.repeat (_prim "VectorLength" vector, store); table end

  val mismatch : incoming * string -> unit = _lua "lua_mismatch"
  val unknownName : incoming * string -> 'a = _lua "lua_unknown_name"
  val root : string -> raw = _lua pure "lua_root"
  val enter : incoming -> raw = _lua "lua_enter"
  val enterFunction : incoming -> raw = _lua "lua_enter_function"
  val arrayLength : raw * raw -> integer = _lua "lua_array_length"

  fun expect (incoming as (raw, _, _), name) = (if typeOf raw = name then () else mismatch (incoming, name); raw)
  fun defined (incoming as (raw, _, _)) = (if isNil raw then mismatch (incoming, "function") else (); raw)
  fun textOf raw : string = if typeOf raw = "string" then _prim "Cast" raw else ""

  val readHandle : raw * incoming -> 'a = _lua "lua_handle_contents"
  val readChar : incoming -> char = _lua "lua_char"
  val toValue : raw -> value = _lua pure "lua_pack"
  fun readUnit (incoming as (raw, _, _)) = if isNil raw then () else mismatch (incoming, "nil")
  fun readBool incoming : bool = _prim "Cast" (expect (incoming, "boolean"))
  fun readString incoming : string = _prim "Cast" (expect (incoming, "string"))
  fun readReal incoming : Primitive.real64 = _prim "Cast" (expect (incoming, "number")) * 1.0
  fun readReal32 incoming : Primitive.real32 = _prim "Convert" (readReal incoming)
  fun readInt (incoming as (raw, _, _) : incoming) : integer =
    if hasIntegers () andalso same (numberType raw, writeString "integer") then _prim "Cast" raw
    else _lua "lua_integer" incoming
  fun readWord64 incoming : Primitive.word64 = _prim "ConvertSigned" (readInt incoming)
  fun readInt64 incoming : Primitive.int64 = _prim "Convert" (readInt incoming)
  fun readIntInf incoming : Primitive.intinf = _prim "Convert" (readInt incoming)
  fun readValue ((raw, _, _) : incoming) = toValue raw
  fun readAny (incoming as (raw, _, _)) = (if isNil raw then mismatch (incoming, "a value") else (); Any (toValue raw))
  fun readExn ((raw, _, _) : incoming) : exn = _lua pure "lua_exception" raw
  fun readOption (read, incoming as (raw, _, _) : incoming) = if isNil raw then NONE else SOME (read incoming)

  fun readBetween (incoming, least, greatest) =
    let val number = readInt incoming
    in
      if least <= number andalso number <= greatest then () else _lua "lua_out_of_range" (incoming, least, greatest);
      number
    end

  fun readElements (read, table, here : raw, count) =
    let
      fun from index =
        if index > count then [] else read (get (table, writeInt index), here, writeInt index) :: from (next index)
    in from 1 end

  fun readList (read, incoming as (table, _, _)) =
    let val here = enter incoming in readElements (read, table, here, arrayLength (table, here)) end

  fun readVarargs (read, incoming as (table, _, _)) =
    Varargs (readElements (read, table, enter incoming, _prim "Cast" (get (table, writeString "n"))))

  fun readVector (read, incoming as (table, _, _)) =
    let
      val here = enter incoming
      fun readAt (i : int) =
        let val key = writeInt (next (_prim "Convert" i)) in read (get (table, key), here, key) end
    in Table.freeze (Table.generate (_prim "Convert" (arrayLength (table, here)), readAt)) end

  fun isError (first, second) = isNil first andalso not (isNil second)
  fun isErrorOrFalse (first, second) = _lua pure "lua_is_falsy" (first : raw) andalso not (isNil second)
  fun failure message = Err (toText message)
  fun success result = Ok result

  val adaptCallee : raw * raw * raw -> raw = _lua pure "lua_adapt_callee"
  val adaptEntry : raw * raw * raw -> raw = _lua pure "lua_adapt_entry"
  val newKind : string -> raw = _lua "lua_kind"
  val export : raw -> unit = _lua "lua_export"

  (* The function gives nil for the exceptions that it does not know. *)
  fun describePayload (write : exn -> raw) : unit = _lua "lua_describe" (_prim "ForeignFunction" write : raw)

  fun start () =
    describePayload
      (fn Fail message => writeString message
        | SystemError.SysErr (message, _) => writeString message
        | IO.Io {name, function, cause} =>
            _prim "ForeignTable"
              ( writeString "name", writeString name, writeString "function", writeString function
              , writeString "cause", writeExn cause )
        | _ => nothing)
end
