-- `IntInf.int` to and from digits. Long numbers are halved, so that conversion costs about as much as multiplication.
-- luacheck: read globals big_add big_mul big_neg big_pow int_to_string leading_decimal nat_divide nat_divide_small
-- luacheck: read globals nat_from_unsigned nat_mul string_format string_match string_sub table_concat
-- luacheck: read globals word_to_digits

-- Appends the digits of a natural, padded with zeros to 10 << (level + 1) digits if any come before them.
-- `powers[level]` is 10 to the power 10 << level, and its square is greater than `a`.
local function append_decimal(pieces, a, powers, level)
  if level > 3 then
    local high, low = nat_divide(a, powers[level])
    append_decimal(pieces, high, powers, level - 1)
    return append_decimal(pieces, low, powers, level - 1)
  end
  local n, groups = #pieces, {}
  while a[1] do a, groups[#groups + 1] = nat_divide_small(a, 10000000000) end
  for i = n > 0 and 2 << level or #groups, 1, -1 do
    n = n + 1
    pieces[n] = n > 1 and string_format("%010d", groups[i] or 0) or groups[i]
  end
end

local function nat_to_decimal(a)
  local powers, level = {[0] = nat_from_unsigned(10000000000)}, 0
  -- 10^10 is more than 33 bits.
  while 33 << level + 1 < 28 * #a do
    powers[level + 1] = nat_mul(powers[level], powers[level])
    level = level + 1
  end
  local pieces = {}
  append_decimal(pieces, a, powers, level)
  return table_concat(pieces)
end

-- In base 2, 8 or 16, 36 bits at a time, which is a whole number of digits in each.
local function nat_to_binary_digits(a, base)
  local width, pieces = base == 2 and 36 or base == 8 and 12 or 9, {}
  for bit = (28 * #a - 1) // 36 * 36, 0, -36 do
    local i = bit // 28 + 1
    local window = a[i] >> bit % 28 | ((a[i + 1] or 0) | (a[i + 2] or 0) << 28) << 28 - bit % 28
    -- The added leading 1 keeps the zeros that follow it.
    pieces[#pieces + 1] = string_sub(word_to_digits(window & (1 << 36) - 1 | 1 << 36, base), -width)
  end
  return string_match(table_concat(pieces), "[^0].*")
end

local function big_to_string(x)
  if x | 0 then return int_to_string(x) end
  return (x.sign < 0 and "~" or "") .. nat_to_decimal(x)
end

local function big_to_digits(x, base)
  if base == 10 then return big_to_string(x) end
  local negative = x < 0
  local digits = x | 0 and word_to_digits(negative and -x or x, base) or nat_to_binary_digits(x, base)
  return negative and "~" .. digits or digits
end

-- `powers` remembers the powers of the base, since the halves at one depth have at most two lengths.
local function read_digits(digits, base, powers)
  if #digits <= 15 then return tonumber(digits, base) end
  local k = #digits // 2
  powers[k] = powers[k] or big_pow(base, k)
  local high = read_digits(string_sub(digits, 1, -k - 1), base, powers)
  return big_add(big_mul(high, powers[k]), read_digits(string_sub(digits, -k), base, powers))
end

local function big_from_digits(digits, base)
  return read_digits(digits, base, {})
end

-- The decimal integer that starts a text, or false.
local function big_parse(text)
  local sign, digits = leading_decimal(text)
  if not digits then return false end
  local magnitude = big_from_digits(digits, 10)
  return sign == "-" and big_neg(magnitude) or magnitude
end
