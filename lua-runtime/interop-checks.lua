-- Checking the values that come from Lua, and the handles that stand for SML values there.
--
-- A value's place is a trail and a step. A trail is nil, or {trail, step, owner, depth}. A step is a key of the owner,
-- or text to print if there is no owner.
--
-- luacheck: read globals lua_error string_byte table_concat table_unpack

local lua_any_table = {nil, "table", true, 1}

-- The key under which a handle holds its slots.
local lua_slots = {}

local function lua_root(name)
  return {nil, name, false, 1}
end

local function lua_show(raw)
  if type(raw) ~= "string" then return tostring(raw) end
  return ("%q"):format(raw:sub(1, 60)):gsub("\n", "n") .. (#raw > 60 and "..." or "")
end

local function lua_fail(trail, step, problem)
  local steps = {}
  while true do
    if trail and trail[3] then
      local is_name = type(step) == "string" and step:find("^[%a_][%w_]*$")
      step = is_name and "." .. step or "[" .. lua_show(step) .. "]"
    end
    -- Of a long trail, the two ends say enough.
    if #steps < 12 or not trail or trail[4] < 12 then
      table.insert(steps, 1, step)
    elseif steps[1] ~= " ... " then
      table.insert(steps, 1, " ... ")
    end
    if not trail then break end
    trail, step = trail[1], trail[2]
  end
  lua_error(table_concat(steps) .. ": " .. problem, 0)
end

local function lua_mismatch(raw, trail, step, expected)
  local class = getmetatable(raw)
  local found = type(class) == "table" and rawget(class, "__name") or type(raw)
  if found == expected then found = "another type of that name" end
  lua_fail(trail, step, "expected " .. expected .. ", got " .. tostring(found))
end

local function lua_wrong_value(raw, trail, step, expected, wanted_type)
  if type(raw) ~= wanted_type then lua_mismatch(raw, trail, step, expected) end
  lua_fail(trail, step, "expected " .. expected .. ", got " .. lua_show(raw))
end

local function lua_unknown_name(raw, trail, step, expected)
  lua_wrong_value(raw, trail, step, expected, "string")
end

local function lua_out_of_range(raw, trail, step, least, greatest)
  lua_wrong_value(raw, trail, step, ("integer from %d to %d"):format(least, greatest), "number")
end

local function lua_integer(raw, trail, step)
  return type(raw) == "number" and math.tointeger(raw) or lua_wrong_value(raw, trail, step, "integer", "number")
end

local function lua_char(raw, trail, step)
  if type(raw) ~= "string" or #raw ~= 1 then lua_wrong_value(raw, trail, step, "one-byte string", "string") end
  return (string_byte(raw))
end

-- A table may hold itself, and a finite type can still read it. A recursive type would meet it without end.
local function lua_check_cycle(here)
  local depth = here[4]
  while depth % 2 == 0 do depth = depth / 2 end
  if depth > 1 then return end
  local meetings, outermost, trail = 0, here, here
  while trail do
    if rawequal(trail[3], here[3]) then meetings, outermost = meetings + 1, trail end
    trail = trail[1]
  end
  if meetings > 100 then lua_fail(outermost[1], outermost[2], "the table holds itself") end
end

local function lua_enter(raw, trail, step)
  if type(raw) ~= "table" then lua_mismatch(raw, trail, step, "table") end
  local depth = trail and trail[4] + 1 or 1
  local here = {trail, step, raw, depth}
  if depth % 256 == 0 then lua_check_cycle(here) end
  return here
end

local function lua_enter_function(raw, trail, step)
  if type(raw) ~= "function" then
    local class = getmetatable(raw)
    if type(class) ~= "table" or not class.__call then lua_mismatch(raw, trail, step, "function") end
  end
  return {trail, step, false, trail and trail[4] + 1 or 1}
end

-- `#` may stop at any hole, and is 0 for a table with named keys. Neither must pass for the whole array.
local function lua_array_length(array, here)
  local length, count = #array, 0
  for _ in next, array do count = count + 1 end
  if count == length then return length end
  for key in next, array do
    local is_stray = type(key) == "number" and (key > length or key < 1 or key % 1 ~= 0)
    if is_stray or length == 0 and key ~= "n" then
      if key == lua_slots then lua_mismatch(array, here[1], here[2], "array") end
      lua_fail(here[1], here[2], "expected array, got a table with the key " .. lua_show(key))
    end
  end
  return length
end

local function lua_hole(index)
  lua_error(("element %d is nil, which a Lua array cannot hold"):format(index), 0)
end

local lua_weak_values = {__mode = "v"}

-- The metatable of the handles of one type.
local function lua_kind(name)
  return {__name = name, handles = setmetatable({}, lua_weak_values)}
end

-- As keys, 0.0 and -0.0 would be the same, and NaN an error.
local function lua_is_poor_key(raw) return math.type(raw) == "float" end

-- One value has one handle, found through a tree with a level for each slot. A handle keeps its branch alive.
local function lua_handle(kind, ...)
  local count, branch, key = select("#", ...), kind.handles, true
  for position = 1, count do
    if position > 1 then
      local below = branch[key] or setmetatable({[branch] = true}, lua_weak_values)
      branch[key], branch = below, below
    end
    key = select(position, ...)
    if lua_is_poor_key(key) then key = ("\0%a"):format(key) end
  end
  local handle = branch[key] or setmetatable({[lua_slots] = {count = count, branch = branch, ...}}, kind)
  branch[key] = handle
  return handle
end

local function lua_handle_contents(kind, raw, trail, step)
  local slots = getmetatable(raw) == kind and rawget(raw, lua_slots) or lua_mismatch(raw, trail, step, kind.__name)
  return table_unpack(slots, 1, slots.count)
end
