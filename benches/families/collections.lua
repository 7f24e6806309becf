-- The SML/NJ library's maps, sets and queues, against Lua's mutable tables.
local harness = ...
local job, numbers = harness.job, harness.numbers

job("IntRedBlackMap.insert, lookup", function(n)
  local keys = numbers(n)
  return function()
    local map, sum = {}, 0
    for i = 1, n do map[keys[i]] = keys[i] end
    for i = 1, n do sum = sum + map[keys[i]] end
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
