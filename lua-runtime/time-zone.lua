-- The local time zone, as the C library knows it.
-- luacheck: read globals floor_div

-- At a time in seconds since 1970: whether the system can tell, the zone's distance west of UTC in seconds,
-- and whether that includes daylight saving.
local function local_zone_at(seconds)
  local known, here = pcall(os.date, "*t", seconds)
  if not (known and here) then return false, false, false end
  -- 1 January 1970 was a Thursday, which is weekday 5. The dates differ by a day at most.
  local days_behind = (floor_div(seconds, 86400) + 5 - here.wday + 1) % 7 - 1
  local west = days_behind * 86400 + seconds % 86400 - (here.hour * 3600 + here.min * 60 + here.sec)
  return true, west, here.isdst == true
end

-- `local_zone_at` knows this time.
local function local_zone_name(seconds)
  return os.date("%Z", seconds)
end
