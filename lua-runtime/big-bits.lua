-- `IntInf.int` as bits: shifts, logic in two's complement, and conversion to and from reals.
-- luacheck: read globals Domain Overflow Size big_low_bits big_make big_parts big_sub nat_bit_length nat_low_bits
-- luacheck: read globals nat_shift_left nat_shift_right nat_slice nat_trim real_frexp word_bit_length

local function big_not(x)
  return big_sub(-1, x)
end

-- `x` is positive.
local function big_log2(x)
  return (x | 0 and word_bit_length(x) or nat_bit_length(x)) - 1
end

-- The distance is unsigned.
local function big_shift_left(x, bits)
  if x == 0 then return 0 end
  if bits >> 32 ~= 0 then error(Size) end
  if x | 0 and bits < 63 and (x << bits) // (1 << bits) == x then return x << bits end
  local sign, limbs = big_parts(x)
  return big_make(sign, nat_shift_left(limbs, bits))
end

-- Rounds down. The distance is unsigned.
local function big_shift_right(x, bits)
  if x < 0 then return big_not(big_shift_right(big_not(x), bits)) end
  if bits < 0 then return 0 end
  return x | 0 and x >> bits or big_make(1, nat_shift_right(x, bits))
end

-- The lowest `n` limbs of a number in two's complement; `n` is at least its length.
local function twos_complement(sign, limbs, n)
  local r = nat_slice(limbs, 1, #limbs)
  for i = #limbs + 1, n do r[i] = 0 end
  if sign < 0 then
    local borrow = 0
    for i = 1, n do
      local s = -r[i] - borrow
      r[i] = s & 0xFFFFFFF
      borrow = s >> 63
    end
  end
  return r
end

local function big_bitwise(operation, a, b)
  local a_sign, a_limbs = big_parts(a)
  local b_sign, b_limbs = big_parts(b)
  -- One limb more holds nothing but the sign.
  local n = (#a_limbs > #b_limbs and #a_limbs or #b_limbs) + 1
  local r, other = twos_complement(a_sign, a_limbs, n), twos_complement(b_sign, b_limbs, n)
  for i = 1, n do r[i] = operation(r[i], other[i]) end
  local sign = r[n] == 0 and 1 or -1
  return big_make(sign, nat_trim(twos_complement(sign, r, n)))
end

local function big_and(a, b)
  if a | b then return a & b end
  if b | 0 and b >= 0 then return big_low_bits(a) & b end
  return big_bitwise(function(x, y) return x & y end, a, b)
end

local function big_or(a, b)
  return a | b or big_bitwise(function(x, y) return x | y end, a, b)
end

local function big_xor(a, b)
  if a | b then return a ~ b end
  return big_bitwise(function(x, y) return x ~ y end, a, b)
end

-- A small integer and a power of two whose product rounds to the same real as `x`, at any precision up to 53 bits:
-- the leading bits, with the last one set if any was dropped.
local function big_leading_bits(x)
  if x | 0 then return x, 0 end
  local dropped = nat_bit_length(x) - 62
  local whole_limbs = dropped // 28
  local lost = x[whole_limbs + 1] & (1 << dropped % 28) - 1
  for i = 1, whole_limbs do lost = lost | x[i] end
  local leading = nat_low_bits(nat_shift_right(x, dropped))
  return x.sign * (lost == 0 and leading or leading | 1), dropped
end

-- `x` is a whole number, an infinity or NaN.
local function big_from_real(x)
  if x >= -0x1p63 and x < 0x1p63 then return x | 0 end
  if x - x ~= 0 then error(x ~= x and Domain or Overflow) end
  local mantissa, exponent = real_frexp(x)
  return big_shift_left(mantissa * 0x1p53 | 0, exponent - 53)
end
