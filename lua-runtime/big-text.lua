-- `IntInf.int` to and from digits. Long numbers are halved, so that conversion costs about as much as multiplication.
-- luacheck: read globals big_is_negative big_make big_neg decimal_group decimal_group_bits decimal_group_digits
-- luacheck: read globals decimal_group_format floor_div int_to_string is_small leading_decimal limb_bits
-- luacheck: read globals most_small_digits nat_add nat_divide nat_divide_small nat_from_unsigned nat_mul nat_regroup
-- luacheck: read globals nat_scale shift_left shift_right string_format string_match string_sub table_concat
-- luacheck: read globals word_to_digits

-- `decimal_group` to the power 2^level, which `powers` remembers.
local function decimal_power(powers, level)
  if not powers[level] then
    local root = level > 0 and decimal_power(powers, level - 1)
    powers[level] = root and nat_mul(root, root) or nat_from_unsigned(decimal_group)
  end
  return powers[level]
end

-- Appends the digits of a natural, padded with zeros to 2^(level + 1) groups if any come before them.
-- The square of the level's power is greater than `a`.
local function append_decimal(pieces, a, powers, level)
  if level > 3 then
    local high, low = nat_divide(a, decimal_power(powers, level))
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
  local pieces, level = {}, 0
  while shift_left(decimal_group_bits, level + 1) < limb_bits * #a do level = level + 1 end
  append_decimal(pieces, a, {}, level)
  return table_concat(pieces)
end

-- Bases 2, 8 and 16 go 24 bits at a time, which is a whole number of digits in each.
local function digits_in_24_bits(base)
  return base == 2 and 24 or base == 8 and 8 or 6
end

local function nat_to_binary_digits(a, base)
  local width, pieces = digits_in_24_bits(base), {}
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

-- Horner's rule, a group of digits at a time.
local function nat_from_short_decimal(digits)
  local r, first = {}, 1
  for last = (#digits - 1) % decimal_group_digits + 1, #digits, decimal_group_digits do
    nat_scale(r, decimal_group, tonumber(string_sub(digits, first, last)))
    first = last + 1
  end
  return r
end

local function nat_from_decimal(digits, powers)
  if #digits <= 32 * decimal_group_digits then return nat_from_short_decimal(digits) end
  local level, k = 0, decimal_group_digits
  while 3 * k < #digits do level, k = level + 1, 2 * k end
  local high = nat_from_decimal(string_sub(digits, 1, -k - 1), powers)
  return nat_add(nat_mul(high, decimal_power(powers, level)), nat_from_decimal(string_sub(digits, -k), powers))
end

local function nat_from_binary_digits(digits, base)
  local width, groups = digits_in_24_bits(base), {}
  for last = #digits, 1, -width do
    groups[#groups + 1] = tonumber(string_sub(digits, last > width and last - width + 1 or 1, last), base)
  end
  return nat_regroup(groups, 24, limb_bits)
end

local function big_from_digits(digits, base)
  if #digits <= most_small_digits then return tonumber(digits, base) end
  return big_make(1, base == 10 and nat_from_decimal(digits, {}) or nat_from_binary_digits(digits, base))
end

-- The decimal integer that starts a text, or false.
local function big_parse(text)
  local sign, digits = leading_decimal(text)
  if not digits then return false end
  local magnitude = big_from_digits(digits, 10)
  return sign == "-" and big_neg(magnitude) or magnitude
end
