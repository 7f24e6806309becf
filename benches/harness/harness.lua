-- Times the jobs in the file that is its argument, as harness.sml does for their twins.
local harness = {}

-- The collector runs as in a compiled program, so that only the library differs.
if _VERSION == "Lua 5.3" then
  collectgarbage("setstepmul", 1000000)
  collectgarbage("setpause", 250)
end

-- Prepares a job for each size, and repeats it for long enough to time.
function harness.job(name, prepare)
  for _, size in ipairs({10, 20000}) do
    local run = prepare(size)
    local function nanoseconds(count)
      collectgarbage()
      local start = os.clock()
      for _ = 1, count do run() end
      local seconds = os.clock() - start
      return seconds < 0.02 and nanoseconds(4 * count) or 1e9 * seconds / count
    end
    print(name, size, run(), nanoseconds(1))
  end
end

-- Element `i` of the inputs, from 0.
local function number(i) return i * 7919 % 10007 end
harness.number = number

-- The inputs as a sequence from 1, each passed through `convert` if that is given.
function harness.numbers(n, convert)
  local all = {}
  for i = 1, n do all[i] = convert and convert(number(i - 1)) or number(i - 1) end
  return all
end

function harness.text(n)
  local letters = {}
  for i = 0, n - 1 do letters[i + 1] = i % 6 == 5 and " " or string.char(97 + number(i) % 26) end
  return table.concat(letters)
end

assert(loadfile(arg[1]))(harness)
