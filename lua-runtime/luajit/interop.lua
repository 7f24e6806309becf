-- What calls between SML and Lua need where every number is a double.
-- luacheck: read globals getfenv is_integer_range lua_wrong_value

local lua_globals = getfenv(1)

local function lua_integer(raw, trail, step)
  if type(raw) == "number" and raw % 1 == 0 and is_integer_range(raw) then return raw + 0 end
  return lua_wrong_value(raw, trail, step, "integer", "number")
end

local function lua_is_poor_key(raw) return raw ~= raw or rawequal(raw, 0) end
