-- The calls that are under way, for `--debug`. Each is a table of its place, the call before, and if it is a tail call.
-- luacheck: read globals origin
-- luacheck: globals trace_hook

local trace_top = false

-- Library code has no place.
local function trace_call(place)
  local before = trace_top
  if place then trace_top = {place, before, false} end
  return before
end

-- A loop of tail calls is listed once, so that it still runs in constant space.
local function trace_tail_call(place)
  local call = trace_top
  while call and call[3] and call[1] ~= place do call = call[2] end
  trace_top = call and call[3] and call or {place, trace_top, true}
end

local function trace_swap(calls)
  local before = trace_top
  trace_top = calls
  return before
end

local function trace_text()
  local lines, call = {}, trace_top
  -- Library code that raised has been reported at its call.
  if call and call[1] == origin[1] then call = call[2] end
  while call do
    local place, count = call[1], 0
    while call and call[1] == place do call, count = call[2], count + 1 end
    lines[#lines + 1] = "\n  called from " .. place .. (count > 1 and " (" .. count .. " times)" or "")
  end
  if #lines <= 41 then return table.concat(lines) end
  return table.concat(lines, "", 1, 30) .. "\n  ... " .. #lines - 40 .. " more" .. table.concat(lines, "", #lines - 9)
end

local function trace_start()
  trace_top, trace_hook = false, trace_text
end
