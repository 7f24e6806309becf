-- Text and binary files of n lines, in the current folder.
local harness = ...
local job, numbers = harness.job, harness.numbers

local function with(mode, f)
  local file = assert(io.open("lines.txt", mode))
  local result = f(file)
  file:close()
  return result or 0
end

local function write(n)
  with("w", function(file) file:write(table.concat(numbers(n), "\n"), "\n") end)
end

job("TextIO.output", function(n)
  local lines = numbers(n, function(x) return x .. "\n" end)
  return function()
    return with("w", function(file)
      for i = 1, n do file:write(lines[i]) end
    end)
  end
end)

job("TextIO.output1", function(n)
  local s = harness.text(n)
  return function()
    return with("w", function(file)
      for i = 1, n do file:write(s:sub(i, i)) end
    end)
  end
end)

job("TextIO.inputAll", function(n)
  write(n)
  return function()
    return with("r", function(file)
      return #file:read("a")
    end)
  end
end)

job("TextIO.inputLine", function(n)
  write(n)
  return function()
    return with("r", function(file)
      local sum = 0
      for line in file:lines("L") do sum = sum + #line end
      return sum
    end)
  end
end)

job("TextIO.input1", function(n)
  write(n)
  return function()
    return with("r", function(file)
      local sum = 0
      for c in file:lines(1) do sum = sum + c:byte() end
      return sum
    end)
  end
end)

job("TextIO.scanStream", function(n)
  write(n)
  return function()
    return with("r", function(file)
      local sum = 0
      for x in file:lines("n") do sum = sum + x end
      return sum
    end)
  end
end)

job("BinIO.inputN", function(n)
  write(n)
  return function()
    return with("rb", function(file)
      local sum = 0
      for bytes in file:lines(16) do sum = sum + #bytes end
      return sum
    end)
  end
end)

job("OS.Path.fromString", function(n)
  local path = table.concat(numbers(n), "/")
  return function()
    local arcs = {}
    for arc in path:gmatch("[^/]+") do arcs[#arcs + 1] = arc end
    return #arcs
  end
end)
