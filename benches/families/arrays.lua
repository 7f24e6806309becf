-- Arrays, vectors and their slices.
local harness = ...
local job, number, numbers = harness.job, harness.number, harness.numbers

job("Array.array", function(n)
  return function()
    local a = {}
    for i = 1, n do a[i] = 1 end
    return a[n]
  end
end)

job("Array.tabulate", function(n)
  return function()
    local a = {}
    for i = 1, n do a[i] = number(i - 1) end
    return a[n]
  end
end)

job("Array.sub, update", function(n)
  local a = numbers(n)
  return function()
    for i = 2, n do a[i - 1] = a[i] end
    return a[1]
  end
end)

job("Array.foldl", function(n)
  local a = numbers(n)
  return function()
    local sum = 0
    for i = 1, n do sum = sum + a[i] end
    return sum
  end
end)

job("Array.modifyi", function(n)
  local a = numbers(n)
  return function()
    for i = 1, n do a[i] = (a[i] + i - 1) % 1009 end
    return a[2]
  end
end)

job("Array.copy", function(n)
  local a, b = numbers(n), numbers(n)
  return function() return table.move(a, 1, n, 1, b)[2] end
end)

job("Array.findi", function(n)
  local a = numbers(n)
  return function()
    for i = 1, n do
      if a[i] < 0 then return i - 1 end
    end
    return n
  end
end)

job("Vector.map", function(n)
  local a = numbers(n)
  return function()
    local b = {}
    for i = 1, n do b[i] = a[i] + 1 end
    return b[2]
  end
end)

job("Vector.concat", function(n)
  local a = numbers(n)
  return function() return table.move(a, 1, n, n + 1, table.move(a, 1, n, 1, {}))[n + 2] end
end)

job("Vector.update", function(n)
  local a = numbers(n)
  return function()
    local b = table.move(a, 1, n, 1, {})
    b[1] = 5
    return b[2]
  end
end)

job("ArraySlice.foldl", function(n)
  local a = numbers(n)
  return function()
    local sum = 0
    for i = 3, n do sum = sum + a[i] end
    return sum
  end
end)

job("VectorSlice.vector", function(n)
  local a = numbers(n)
  return function() return table.move(a, 3, n, 1, {})[1] end
end)

job("Array2.tabulate, fold", function(n)
  return function()
    local grid, sum = {}, 0
    for row = 0, n // 5 - 1 do
      for column = 0, 4 do grid[5 * row + column + 1] = row + column end
    end
    for i = 1, n do sum = sum + grid[i] end
    return sum
  end
end)

job("Word8Array.vector", function(n)
  local a = numbers(n, function(x) return x & 255 end)
  return function()
    local parts = {}
    for i = 1, n, 4096 do parts[#parts + 1] = string.char(table.unpack(a, i, math.min(i + 4095, n))) end
    return #table.concat(parts)
  end
end)
