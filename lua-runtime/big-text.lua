-- `IntInf.int` to and from digits. Long numbers are halved, so that conversion costs about as much as multiplication.
-- luacheck: read globals big_add big_is_negative big_mul big_neg big_pow decimal_group decimal_group_bits
-- luacheck: read globals decimal_group_format floor_div int_to_string is_small leading_decimal limb_bits
-- luacheck: read globals most_small_digits nat_divide nat_divide_small nat_from_unsigned nat_mul shift_left shift_right
-- luacheck: read globals string_format string_match string_sub table_concat word_to_digits

-- Appends the digits of a natural, padded with zeros to 2^(level + 1) groups if any come before them.
-- `powers[level]` is `decimal_group` to the power 2^level, and its square is greater than `a`.
local function append_decimal(pieces, a, powers, level)
  if level > 3 then
    local high, low = nat_divide(a, powers[level])
    append_decimal(pieces, high, powers, level - 1)
    return append_decimal(pieces, low, powers, level - 1)
  end
  local n, groups = #pieces, {}
  while a[1] do a, groups[#groups + 1] = nat_divide_small(a, decimal_group) end
  for i = n > 0 and shift_left(2, level) or #groups, 1, -1 do
    n = n + 1
    pieces[n] = n > 1 and string_format(decimal_group_format, groups[i] or 0) or groups[i]
  end
end

local function nat_to_decimal(a)
  local powers, level = {[0] = nat_from_unsigned(decimal_group)}, 0
  while shift_left(decimal_group_bits, level + 1) < limb_bits * #a do
    powers[level + 1] = nat_mul(powers[level], powers[level])
    level = level + 1
  end
  local pieces = {}
  append_decimal(pieces, a, powers, level)
  return table_concat(pieces)
end

-- In base 2, 8 or 16, 24 bits at a time, which is a whole number of digits in each.
local function nat_to_binary_digits(a, base)
  local width, pieces = base == 2 and 24 or base == 8 and 8 or 6, {}
  for start = floor_div(limb_bits * #a - 1, 24) * 24, 0, -24 do
    local i = floor_div(start, limb_bits) + 1
    local window = shift_right(a[i] + shift_left(a[i + 1] or 0, limb_bits), start % limb_bits)
    -- The added leading 1 keeps the zeros that follow it.
    pieces[#pieces + 1] = string_sub(word_to_digits(window % 0x1000000 + 0x1000000, base), -width)
  end
  return string_match(table_concat(pieces), "[^0].*")
end

local function big_to_string(x)
  if is_small(x) then return int_to_string(x) end
  return (x.sign < 0 and "~" or "") .. nat_to_decimal(x)
end

local function big_to_digits(x, base)
  if base == 10 then return big_to_string(x) end
  local negative = big_is_negative(x)
  local digits = is_small(x) and word_to_digits(negative and -x or x, base) or nat_to_binary_digits(x, base)
  return negative and "~" .. digits or digits
end

-- `powers` remembers the powers of the base, since the halves at one depth have at most two lengths.
local function read_digits(digits, base, powers)
  if #digits <= most_small_digits then return tonumber(digits, base) end
  local k = floor_div(#digits, 2)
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
