-- Integers, words and reals: each job sums a function over its inputs.
local harness = ...
local floor, format = math.floor, string.format

local function summing(name, input, f)
  harness.job(name, function(n)
    local inputs = harness.numbers(n, input)
    return function()
      local sum = 0
      for i = 1, n do sum = sum + f(inputs[i]) end
      return sum
    end
  end)
end

local function same(x) return x end
local function fraction(x) return x / 16 + 0.03125 end

summing("Int.toString", same, function(x) return #tostring(x) end)
summing("Int.fromString", tostring, function(x) return tonumber(x) end)
summing("Int.fmt", same, function(x) return #format("%X", x) end)
summing("Int.*, div, mod", same, function(x) return x * x // 7 % (x + 1) end)
summing("Int.quot, rem", same, function(x) return x // 7 + math.fmod(x, 7) end)
summing("Int.min, max, abs", same, function(x) return math.max(math.min(x, 9000), math.abs(x - 5000)) end)
summing("Word.*, xorb, >>", same, function(x) return x * 16777619 & 0xFFFFFFFF ~ x >> 3 end)
summing("Word64.*, >>", same, function(x) return x * 0x9E3779B97F4A7C15 >> 40 end)
summing("Word.toString", same, function(x) return #format("%X", x) end)
summing("Word.fromString", function(x) return format("%X", x) end, function(x) return tonumber(x, 16) end)
summing("Real.floor", fraction, function(x) return floor(x) end)
summing("Real.round", fraction, function(x) return floor(x + 0.5) end)
summing("Math.sqrt, sin, ln", fraction, function(x) return floor(math.sqrt(x) + math.sin(x) + math.log(x) + 9) end)
summing("Math.pow", fraction, function(x) return floor(x ^ 1.5) end)
summing("Real.toString", fraction, function(x) return #format("%.12g", x) end)
summing("Real.fmt", fraction, function(x) return #format("%.3f", x) end)
summing("Real.fromString", function(x) return tostring(fraction(x)) end, function(x) return floor(tonumber(x)) end)
summing("IntInf, small", same, function(x) return (x * x + 5) % 1009 end)
summing("PackWord32Big.subVec", function(x) return format("%05d", x) end, function(x)
  return (string.unpack(">I4", x))
end)
summing("Date.fromTimeUniv, fmt", function(x) return x * 99991 end, function(x)
  return #os.date("!%Y-%m-%d %H:%M", x)
end)
