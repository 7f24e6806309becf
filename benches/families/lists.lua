-- Lists, which on both sides are linked cells.
local harness = ...
local job, number = harness.job, harness.number

local function list(n)
  local xs = false
  for i = n - 1, 0, -1 do xs = {number(i), xs} end
  return xs
end

local function length(xs)
  local count = 0
  while xs do count, xs = count + 1, xs[2] end
  return count
end

job("List.tabulate", function(n)
  return function() return list(n)[1] end
end)

job("List.length", function(n)
  local all = list(n)
  return function() return length(all) end
end)

job("List.foldl", function(n)
  local all = list(n)
  return function()
    local sum, xs = 0, all
    while xs do sum, xs = sum + xs[1], xs[2] end
    return sum
  end
end)

job("List.foldr", function(n)
  local all = list(n)
  return function()
    local stack, top, xs, a = {}, 0, all, 0
    while xs do top = top + 1; stack[top], xs = xs[1], xs[2] end
    for i = top, 1, -1 do a = (3 * a + stack[i]) % 1009 end
    return a
  end
end)

job("List.map", function(n)
  local all = list(n)
  return function()
    local first = {0, false}
    local last, xs = first, all
    while xs do
      local cell = {xs[1] + 1, false}; last[2] = cell; last = cell
      xs = xs[2]
    end
    return first[2][1]
  end
end)

job("List.filter", function(n)
  local all = list(n)
  return function()
    local first = {0, false}
    local last, xs = first, all
    while xs do
      if xs[1] % 2 == 1 then local cell = {xs[1], false}; last[2] = cell; last = cell end
      xs = xs[2]
    end
    return first[2][1]
  end
end)

job("List.mapPartial", function(n)
  local all = list(n)
  return function()
    local first = {0, false}
    local last, xs = first, all
    while xs do
      if xs[1] > 5000 then local cell = {xs[1] - 1, false}; last[2] = cell; last = cell end
      xs = xs[2]
    end
    return first[2][1]
  end
end)

job("List.@", function(n)
  local all = list(n)
  return function()
    local first = {0, false}
    local last, xs = first, all
    while xs do
      local cell = {xs[1], false}; last[2] = cell; last = cell
      xs = xs[2]
    end
    last[2] = all
    return first[2][1]
  end
end)

job("List.concat", function(n)
  local all = list(n)
  do
    local xs = all
    while xs do xs[1], xs = {xs[1], false}, xs[2] end
  end
  return function()
    local first = {0, false}
    local last, xss = first, all
    while xss do
      local xs = xss[1]
      while xs do local cell = {xs[1], false}; last[2] = cell; last, xs = cell, xs[2] end
      xss = xss[2]
    end
    return first[2][1]
  end
end)

job("List.rev", function(n)
  local all = list(n)
  return function()
    local reversed, xs = false, all
    while xs do reversed, xs = {xs[1], reversed}, xs[2] end
    return reversed[1]
  end
end)

job("List.nth", function(n)
  local all = list(n)
  return function()
    local xs = all
    for _ = 1, n - 1 do xs = xs[2] end
    return xs[1]
  end
end)

job("List.exists", function(n)
  local all = list(n)
  return function()
    local xs = all
    while xs do
      if xs[1] < 0 then return 1 end
      xs = xs[2]
    end
    return 0
  end
end)

job("list equality", function(n)
  local one, other = list(n), list(n)
  return function()
    local xs, ys = one, other
    while xs and ys and xs[1] == ys[1] do xs, ys = xs[2], ys[2] end
    return xs == ys and 1 or 0
  end
end)

job("ListPair.zip", function(n)
  local all = list(n)
  return function()
    local first = {0, 0, false}
    local last, xs, ys = first, all, all[2]
    while xs and ys do
      local cell = {xs[1], ys[1], false}
      last[3] = cell
      last, xs, ys = cell, xs[2], ys[2]
    end
    return first[3][2]
  end
end)

job("ListMergeSort.sort", function(n)
  local all = harness.numbers(n)
  return function()
    local copy = table.move(all, 1, n, 1, {})
    table.sort(copy, function(a, b) return a < b end)
    return copy[n]
  end
end)
