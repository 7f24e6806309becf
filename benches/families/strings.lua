-- Characters, strings and substrings.
local harness = ...
local job, numbers, text = harness.job, harness.numbers, harness.text
local byte, char, concat = string.byte, string.char, table.concat

job("String.sub", function(n)
  local s = text(n)
  return function()
    local sum = 0
    for i = 1, n do sum = sum + byte(s, i) end
    return sum
  end
end)

job("CharVector.foldl", function(n)
  local s = text(n)
  return function()
    local sum = 0
    for i = 1, n do sum = sum + byte(s, i) end
    return sum
  end
end)

job("CharVector.tabulate", function(n)
  return function()
    local parts = {}
    for i = 1, n do parts[i] = char(97 + (i - 1) % 26) end
    return #concat(parts)
  end
end)

job("String.^", function(n)
  local s = text(n)
  return function() return #(s .. "," .. s) end
end)

job("String.substring", function(n)
  local s = text(n)
  return function() return #s:sub(2, n - 1) end
end)

job("String.concat", function(n)
  local words = numbers(n, tostring)
  return function() return #concat(words) end
end)

job("String.concatWith", function(n)
  local words = numbers(n, tostring)
  return function() return #concat(words, ", ") end
end)

job("String.explode", function(n)
  local s = text(n)
  return function()
    local chars = false
    for i = n, 1, -1 do chars = {byte(s, i), chars} end
    return chars[1]
  end
end)

job("String.implode", function(n)
  local codes = {byte(text(n), 1, n)}
  return function()
    local parts = {}
    for i = 1, n do parts[i] = char(codes[i]) end
    return #concat(parts)
  end
end)

job("String.map", function(n)
  local s = text(n)
  return function()
    local parts = {}
    for i = 1, n do
      local c = byte(s, i)
      parts[i] = char(c == 32 and 95 or c >= 97 and c <= 122 and c - 32 or c)
    end
    return #concat(parts)
  end
end)

job("String.translate", function(n)
  local s = text(n)
  return function() return #s:gsub(".", function(c) return c == " " and "%20" or c end) end
end)

job("String.tokens", function(n)
  local s = text(n)
  return function()
    local words = {}
    for word in s:gmatch("%S+") do words[#words + 1] = word end
    return #words
  end
end)

job("String.isSubstring", function(n)
  local s = text(n)
  return function() return s:find("a needle", 1, true) and 1 or 0 end
end)

job("String.isPrefix", function(n)
  local s, start = text(n), text(n - 1)
  return function() return s:sub(1, #start) == start and 1 or 0 end
end)

job("String.compare", function(n)
  local s, t = text(n), text(n + 1)
  return function() return s < t and 0 or s == t and 1 or 2 end
end)

job("String.toString", function(n)
  local s, escapes = text(n) .. "\n", {["\n"] = "\\n", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\"}
  return function() return #s:gsub('[%c"\\]', escapes) end
end)

job("String.fromString", function(n)
  local s, escapes = text(n) .. "\\n", {n = "\n", t = "\t", ['"'] = '"', ["\\"] = "\\"}
  return function() return #s:gsub("\\(.)", escapes) end
end)

job("StringCvt.padLeft", function(n)
  return function() return #(("0"):rep(n - 2) .. "12") end
end)

job("Substring.getc", function(n)
  local s = text(n)
  return function()
    local letters = 0
    for i = 1, n do
      local c = byte(s, i)
      if c >= 97 and c <= 122 or c >= 65 and c <= 90 then letters = letters + 1 end
    end
    return letters
  end
end)

job("Substring.splitl", function(n)
  local s = text(n) .. ";"
  return function() return (select(2, s:find("^[^;]*"))) end
end)

job("Substring.position", function(n)
  local s = text(n) .. "a needle"
  return function() return s:find("a needle", 1, true) - 1 end
end)
