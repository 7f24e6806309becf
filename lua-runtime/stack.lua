-- Recursion beyond one Lua stack.
--
-- A function that finds its stack nearly full continues as `return hop(f, ...)`, on a fresh coroutine. Resumes cannot
-- nest deeply either, so the first hop becomes a driver loop, and later hops yield to it and ask it for the next stack.
--
-- luacheck: read globals abort_program table_pack table_unpack

-- The call or the results on their way between two stacks. As arguments they would stay in the frames of the driver
-- and of the waiting stack, and so outlive their last use.
local hop_parcel = nil

-- The coroutines that a driver runs.
local hop_stacks = setmetatable({}, {__mode = "k"})

-- A finished coroutine, kept so that a loop at the edge of a stack does not make one each turn.
local hop_spare = nil

local function hop_unpack()
  local parcel = hop_parcel
  hop_parcel = nil
  return table_unpack(parcel, 1, parcel.n)
end

local function hop_apply(f, ...)
  return f(...)
end

local function hop_serve()
  while true do
    hop_parcel = table_pack(hop_apply(hop_unpack()))
    coroutine.yield("return")
  end
end

local function hop_new_stack()
  local stack = hop_spare or coroutine.create(hop_serve)
  hop_spare = nil
  hop_stacks[stack] = true
  return stack
end

-- A yield without a parcel is the host's own: it goes out to the host, and the answer comes back.
local function hop_relay(stack, ok, ...)
  if hop_parcel or not ok then return ok, ... end
  return hop_relay(stack, coroutine.resume(stack, coroutine.yield(...)))
end

local function hop_finish(ok, raised)
  if ok then return hop_unpack() end
  error(raised, 0)
end

local hop_overflow = "stack overflow: recursion is deeper than 10,000,000 calls, where a handler counts as 50" -- inline

-- A stack holds 3,500 frames, or 70 handlers, which take far less memory than those frames.
local function hop_check_depth(stacks)
  if stacks > 15000 or stacks > 3000 and collectgarbage("count") > 2 * 1024 * 1024 then
    abort_program(hop_overflow)
  end
end

local function hop_drive()
  local stacks, count = {hop_new_stack()}, 1
  local ok, message
  repeat
    local stack = stacks[count]
    ok, message = hop_relay(stack, coroutine.resume(stack, ok, message))
    if ok and message == "call" then
      count = count + 1
      hop_check_depth(count)
      stacks[count] = hop_new_stack()
    else
      if ok then hop_spare = stack end
      stacks[count] = nil
      count = count - 1
    end
  until count == 0
  return hop_finish(ok, message)
end

-- Makes the call in the parcel.
local function hop_switch()
  if hop_stacks[coroutine.running()] and coroutine.isyieldable() then return hop_finish(coroutine.yield("call")) end
  return hop_drive()
end

-- `hop(f, ...)` is `f(..., 0)` on a fresh stack.
local function hop(...)
  local call = table_pack(...)
  call.n = call.n + 1
  call[call.n] = 0
  hop_parcel = call
  return hop_switch()
end

-- A function to call in place of `f`, with the same arguments, that runs it on a fresh stack.
local function hopping(f)
  return function(...)
    hop_parcel = table_pack(f, ...)
    hop_parcel[hop_parcel.n] = 0
    return hop_switch()
  end
end
