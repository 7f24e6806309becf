-- The 64-bit types, and the text of integers. A `Word64.word` is a boxed `uint64_t`, which compiled traces unbox.
-- An `Int64.int` is held as an `IntInf.int` is.
-- luacheck: read globals Div Overflow big_from_unsigned big_low_bits big_neg bit_and bit_left bit_not bit_or bit_right
-- luacheck: read globals bit_right_signed bit_xor int64 leading_decimal round_real32 string_format string_sub tobit
-- luacheck: read globals uint64

local function int_to_string(i)
  if i >= 0 then return string_format("%d", i) end
  return string_format("~%d", -i)
end

local function int_from_string(text)
  local sign, digits = leading_decimal(text)
  if not digits then return false end
  local magnitude = tonumber(digits)
  if magnitude < 0x1p53 then return sign == "-" and 0 - magnitude or magnitude end
  if sign == "-" and digits:find("^0*9007199254740992$") then return -magnitude end
  error(Overflow)
end

-- It also takes a natural.
local function word_to_digits(w, base)
  if type(w) == "number" and base ~= 2 then
    return string_format(base == 16 and "%X" or base == 8 and "%o" or "%d", w)
  end
  local rest, digits = uint64(w), ""
  repeat
    local digit = tonumber(rest % base) + 1
    rest, digits = rest / base, string_sub("0123456789ABCDEF", digit, digit) .. digits
  until rest == 0
  return digits
end

local function word_to_hex(w)
  return word_to_digits(w, 16)
end

local function word64_from_halves(high, low) return uint64(high) * 0x1p32 + low end
local function word64_from_int(i) return uint64(int64(i)) end
local function word64_low_half(w) return tobit(w) end

local function word64_to_int(w)
  if w >= 0x1p53 then error(Overflow) end
  return tonumber(w)
end

local function word64_add(a, b) return a + b end
local function word64_sub(a, b) return a - b end
local function word64_mul(a, b) return a * b end
local function word64_neg(w) return -w end
local function word64_less(a, b) return a < b end

local function word64_div(a, b)
  if b == 0 then error(Div) end
  return a / b
end

local function word64_mod(a, b)
  if b == 0 then error(Div) end
  return a % b
end

local word64_and = bit_and
local word64_or = bit_or
local word64_xor = bit_xor
local word64_not = bit_not

-- The distance is from 0 to 64.
local function word64_shift_left(w, bits) return bits < 64 and bit_left(w, bits) or uint64(0) end
local function word64_shift_right(w, bits) return bits < 64 and bit_right(w, bits) or uint64(0) end
local function word64_shift_right_signed(w, bits) return bit_right_signed(w, bits < 64 and bits or 63) end

local function int64_from_bits(w)
  if int64(w) >= 0 then return big_from_unsigned(w) end
  return big_neg(big_from_unsigned(-w))
end

-- 2^63 is the limb 2^17, after two of zeros.
local function int64_checked(x)
  if type(x) == "number" or not x[4] and x[3] < 0x20000 then return x end
  if x[4] or x[3] > 0x20000 or x.sign > 0 or x[1] + x[2] > 0 then error(Overflow) end
  return x
end

local function int64_to_real(x)
  return type(x) == "number" and x or tonumber(int64(big_low_bits(x)))
end

local int_to_real32 = round_real32

local function int64_to_real32(x)
  if type(x) == "number" then return round_real32(x) end
  local bits = int64(big_low_bits(x))
  -- Folding the low bits into one above them makes the conversion to a double exact, and keeps ties honest.
  return round_real32(tonumber(bit_and(bits, 0x7FF) == 0 and bits or bit_or(bit_and(bits, -0x800), 0x800)))
end
