-- Clocks, in seconds.
-- luacheck: read globals host

local function wall_clock()
  return host and host.now() or os.time() + 0.0
end

local function cpu_clock()
  return os.clock()
end
