-- The SML/NJ library's maps against a persistent red-black tree, and its mutable collections against Lua's tables.
local harness = ...
local job, numbers = harness.job, harness.numbers

-- A node is {is red, left, key, value, right}, and an empty tree is false.
local function lift(a, x, b, y, c, z, d)
  return {true, {false, a, x[3], x[4], b}, y[3], y[4], {false, c, z[3], z[4], d}}
end

local function insert(tree, key, value)
  if not tree then return {true, false, key, value, false} end
  local red, left, here, right = tree[1], tree[2], tree[3], tree[5]
  if key < here then
    left = insert(left, key, value)
    if not red and left[1] then
      local outer, inner = left[2], left[5]
      if outer and outer[1] then return lift(outer[2], outer, outer[5], left, inner, tree, right) end
      if inner and inner[1] then return lift(outer, left, inner[2], inner, inner[5], tree, right) end
    end
  elseif key > here then
    right = insert(right, key, value)
    if not red and right[1] then
      local inner, outer = right[2], right[5]
      if outer and outer[1] then return lift(left, tree, inner, right, outer[2], outer, outer[5]) end
      if inner and inner[1] then return lift(left, tree, inner[2], inner, inner[5], right, outer) end
    end
  else
    return {red, left, key, value, right}
  end
  return {red, left, here, tree[4], right}
end

job("IntRedBlackMap.insert, lookup", function(n)
  local keys = numbers(n)
  return function()
    local map, sum = false, 0
    for i = 1, n do
      map = insert(map, keys[i], keys[i])
      map[1] = false
    end
    for i = 1, n do
      local tree, key = map, keys[i]
      while tree[3] ~= key do tree = key < tree[3] and tree[2] or tree[5] end
      sum = sum + tree[4]
    end
    return sum
  end
end)

job("IntHashTable.insert, lookup", function(n)
  local keys = numbers(n)
  return function()
    local map, sum = {}, 0
    for i = 1, n do map[keys[i]] = keys[i] end
    for i = 1, n do sum = sum + map[keys[i]] end
    return sum
  end
end)

job("HashTable, string keys", function(n)
  local keys = numbers(n, tostring)
  return function()
    local map, sum = {}, 0
    for i = 1, n do map[keys[i]] = #keys[i] end
    for i = 1, n do sum = sum + map[keys[i]] end
    return sum
  end
end)

job("Queue.enqueue, dequeue", function(n)
  local keys = numbers(n)
  return function()
    local queue, sum = {}, 0
    for i = 1, n do queue[i] = keys[i] end
    for i = 1, n do sum, queue[i] = sum + queue[i], nil end
    return sum
  end
end)
