-- Times the calls of calls.sml, whose module is the first argument, beside plain Lua that makes the same checks.
-- luacheck: globals host

local CALLS = 2000000
local type, math_type = type, math.type

host = {
  add = function(a, b) return a + b end,
  scale = function(x, factor) return x * factor end,
  pick = function(flag, yes, no) return flag and yes or no end,
}

local compiled, plain = dofile(arg[1]), {}

function plain.add(a, b)
  if math_type(a) ~= "integer" or math_type(b) ~= "integer" then error("expected integer") end
  return a + b
end

function plain.scale(x, factor)
  if type(x) ~= "number" or type(factor) ~= "number" then error("expected number") end
  return x * factor
end

function plain.pick(flag, yes, no)
  if type(flag) ~= "boolean" or type(yes) ~= "string" or type(no) ~= "string" then error("wrong type") end
  return flag and yes or no
end

function plain.callAdd(n)
  local x = 0
  for _ = 1, n do
    x = host.add(x, 1)
    if math_type(x) ~= "integer" then error("expected integer") end
  end
  return x
end

function plain.callScale(n)
  local x = 1.0
  for _ = 1, n do
    x = host.scale(x, 1.0)
    if type(x) ~= "number" then error("expected number") end
  end
  return x
end

function plain.callPick(n)
  local x = "yes"
  for _ = 1, n do
    x = host.pick(true, x, "no")
    if type(x) ~= "string" then error("expected string") end
  end
  return x
end

function plain.callValue(n)
  local add, x = host.add, 0
  for _ = 1, n do
    x = add(x, 1)
    if math_type(x) ~= "integer" then error("expected integer") end
  end
  return x
end

local cases = {
  {"Lua calls SML, ints", "add", function(f) local x = 0 for _ = 1, CALLS do x = f(x, 1) end return x end},
  {"Lua calls SML, reals", "scale", function(f) local x = 1.0 for _ = 1, CALLS do x = f(x, 1.0) end return x end},
  {"Lua calls SML, curried", "pick", function(f) local x = "" for _ = 1, CALLS do x = f(true, x, "") end return x end},
  {"SML calls Lua, ints", "callAdd"},
  {"SML calls Lua, reals", "callScale"},
  {"SML calls Lua, curried", "callPick"},
  {"SML calls a Lua value", "callValue"},
}

local function timed(case, module)
  local start, f = os.clock(), module[case[2]]
  local result = case[3] and case[3](f) or f(CALLS)
  return (os.clock() - start) / CALLS * 1e9, result
end

print(("%-24s %9s %9s %6s"):format("ns a call", "smlua", "plain", "ratio"))
for _, case in ipairs(cases) do
  local best, best_plain = math.huge, math.huge
  for _ = 1, 5 do
    local time, result = timed(case, compiled)
    local time_plain, result_plain = timed(case, plain)
    assert(result == result_plain)
    best, best_plain = math.min(best, time), math.min(best_plain, time_plain)
  end
  print(("%-24s %9.1f %9.1f %6.2f"):format(case[1], best, best_plain, best / best_plain))
end
