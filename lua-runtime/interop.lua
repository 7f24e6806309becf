-- Compiled code among hand-written Lua: its start, its exceptions, its depth, and functions with varargs.
--
-- luacheck: read globals exception hop main show_hook string_match table_unpack
-- luacheck: globals abort_program error hop_parcel

local lua_globals = _ENV
local lua_error = error
local lua_xpcall = xpcall
local lua_type = type
local lua_tostring = tostring
local lua_pairs = pairs

-- A `Lua.value` is never nil or false, which compiled code keeps for its own purposes. Their stand-ins are
-- functions, so that comparing with them runs no metamethod.
local function lua_nil() return nil end
local function lua_false() return false end

local function lua_pack(raw)
  return raw or raw == nil and lua_nil or lua_false
end

local function lua_unpack(value)
  if value == lua_nil then return nil end
  return value ~= lua_false and value
end

local function lua_is_falsy(raw) return not raw end

local function lua_length(raw) return #raw end

local function lua_find(name)
  local found = lua_globals
  for key in (name .. "."):gmatch("(.-)%.") do
    if found == nil then return nil end
    found = found[key]
  end
  return found
end

local function lua_error_constructor()
  local constructor = exception("Error")
  function constructor.message(exn) return "Lua.Error: " .. tostring(lua_unpack(exn[2])) end
  return constructor
end

local LuaError = lua_error_constructor()

local lua_payload_writers = {}

local function lua_describe(write)
  lua_payload_writers[#lua_payload_writers + 1] = write
end

local function lua_payload(exn)
  for index = 1, #lua_payload_writers do
    local payload = lua_payload_writers[index](exn)
    if payload ~= nil then return payload end
  end
end

-- The metatable of each exception that Lua may see. It also tells this module's exceptions from all other errors.
local lua_exception_class = {
  __index = function(exn, key)
    if key == "name" then return exn[1].name end
    if key == "payload" then return lua_payload(exn) end
  end,
  __tostring = function(exn)
    return show_hook and show_hook(exn) or exn.name
  end,
}

local function lua_error_value(exn)
  if exn[1] == LuaError then return lua_unpack(exn[2]) end
  return setmetatable(exn, lua_exception_class)
end

local function lua_exception(raised)
  if getmetatable(raised) == lua_exception_class then return raised end
  return {LuaError, lua_pack(raised)}
end

-- Takes the place of `error`, so that an entry needs no `pcall`. With a level, it passes on an error value as it is.
local function lua_raise(raised, level)
  if not level and type(raised) == "table" then raised = lua_error_value(raised) end
  lua_error(raised, 0)
end

-- The depth of the compiled code that called Lua last.
local lua_depth = 0

local function lua_leave(depth, ...)
  lua_depth = depth
  return ...
end

-- Calls an entry that has found a great depth. That takes 60 frames or more, and is otherwise left over from code that
-- has since failed or yielded.
local function lua_reenter(entry, ...)
  local depth = lua_depth
  lua_depth = 0
  if debug and debug.getinfo and not debug.getinfo(60, "l") then return entry(...) end
  return lua_leave(depth, hop(entry, ...))
end

local function lua_program(program)
  error = lua_raise
  return main(program)
end

local lua_exports = nil

local function lua_export(exports)
  lua_exports = exports
end

-- A module must not end its host.
local function lua_module(initialise)
  error = lua_raise
  abort_program = function(message)
    hop_parcel = nil
    lua_error(message, 0)
  end
  initialise()
  lua_depth = 0
  return lua_exports
end

-- The first `count` values, and then the contents of the table that follows them.
local function lua_spread(count, first, ...)
  if count == 0 then return table_unpack(first, 1, first.n) end
  return first, lua_spread(count - 1, ...)
end

-- The first `count` values, and then a table of the others.
local function lua_gather(count, ...)
  if count == 0 then return {n = select("#", ...), ...} end
  if select("#", ...) == 0 then return nil, lua_gather(count - 1) end
  return (...), lua_gather(count - 1, select(2, ...))
end

local function lua_pass(_, ...) return ... end

-- `outgoing` and `incoming` count the values before the varargs, or are nil if there are no varargs.
local function lua_adapt_callee(callee, outgoing, incoming)
  local send, receive = outgoing and lua_spread or lua_pass, incoming and lua_gather or lua_pass
  return function(...) return receive(incoming, callee(send(outgoing, ...))) end
end

local function lua_adapt_entry(entry, outgoing, incoming)
  local send, receive = outgoing and lua_spread or lua_pass, incoming and lua_gather or lua_pass
  return function(...) return send(outgoing, entry(receive(incoming, ...))) end
end

local function lua_captures(...)
  if not ... then return nil end
  local captures = {...}
  return function() return table_unpack(captures) end
end

local function lua_match(text, pattern)
  return lua_captures(string_match(text, pattern))
end

local function lua_gmatch(text, pattern)
  local next_match = text:gmatch(pattern)
  return function() return lua_captures(next_match()) end
end

local lua_new_thread = coroutine.create

-- A `Lua.Coroutine` yields its own thread. Any other yield is meant for someone further out.
local function lua_yield(thread)
  coroutine.yield(thread)
end

local function lua_relay(thread, ok, ...)
  if not ok or coroutine.status(thread) == "dead" or rawequal(thread, (...)) then return ok, (...) end
  return lua_relay(thread, coroutine.resume(thread, coroutine.yield(...)))
end

local function lua_resume(thread)
  return lua_relay(thread, coroutine.resume(thread, thread))
end
