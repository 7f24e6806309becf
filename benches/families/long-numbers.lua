-- IntInf on numbers of n decimal digits, against schoolbook arithmetic in base 10^7.
local harness = ...
local job, BASE = harness.job, 10000000

local function digits(n) return table.concat(harness.numbers(n, function(x) return 1 + x % 9 end)) end

-- The least significant limb comes first.
local function parse(text)
  local limbs = {}
  for stop = #text, 1, -7 do limbs[#limbs + 1] = tonumber(text:sub(math.max(stop - 6, 1), stop)) end
  return limbs
end

-- The remainder by a small divisor, which is how the other side reads its results.
local function remainder(limbs, divisor)
  local rest = 0
  for i = #limbs, 1, -1 do rest = (rest * BASE + limbs[i]) % divisor end
  return rest
end

job("IntInf.+", function(n)
  local x = parse(digits(n))
  return function()
    local sum, carry = {}, 0
    for i = 1, #x do
      local limb = x[i] + x[i] + carry
      sum[i], carry = limb % BASE, limb // BASE
    end
    sum[#x + 1] = carry
    return remainder(sum, BASE)
  end
end)

job("IntInf.*", function(n)
  local x = parse(digits(n))
  return function()
    local product, count = {}, #x
    for i = 1, 2 * count do product[i] = 0 end
    for i = 1, count do
      local factor, carry = x[i], 0
      for j = 1, count do
        local limb = product[i + j - 1] + factor * x[j] + carry
        product[i + j - 1], carry = limb % BASE, limb // BASE
      end
      product[i + count] = carry
    end
    return remainder(product, BASE)
  end
end)

job("IntInf.div, short divisor", function(n)
  local x = parse(digits(n))
  return function()
    local quotient, rest = table.move(x, 1, #x, 1, {}), 0
    for i = #x, 1, -1 do
      local limb = rest * BASE + x[i]
      quotient[i], rest = limb // 97, limb % 97
    end
    return remainder(quotient, BASE)
  end
end)

job("IntInf.toString", function(n)
  local x = parse(digits(n))
  return function()
    local parts = {x[#x]}
    for i = #x - 1, 1, -1 do parts[#parts + 1] = ("%07d"):format(x[i]) end
    return #table.concat(parts)
  end
end)

job("IntInf.fromString", function(n)
  local s = digits(n)
  return function() return remainder(parse(s), BASE) end
end)
