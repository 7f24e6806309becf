-- Arithmetic on natural numbers of any size, on which `IntInf.int` is built.
--
-- A natural is an array of limbs, least significant first, with no leading zero; zero is the empty array.
-- A Lua integer holds the sum of 127 products of limbs, so multiplication carries only once, at the end.
-- No function changes its arguments unless it says so, and each result is a new array.
-- luacheck: read globals floor_div limb_base limb_bits limb_borrow limb_low nat_mul_fourier shift_left
-- luacheck: read globals shift_right table_move table_unpack whole_below whole_to_integer

-- Drops the leading zeros of `a`, in place.
local function nat_trim(a)
  local n = #a
  while a[n] == 0 do
    a[n] = nil
    n = n - 1
  end
  return a
end

-- Limbs `first` to `last`, untrimmed. `unpack` sizes the table at once, but needs room on the stack.
local function nat_slice(a, first, last)
  if last - first < 4096 then return {table_unpack(a, first, last)} end
  return table_move(a, first, last, 1, {})
end

-- The quotient and the remainder by the base to the power `k`.
local function nat_split(a, k)
  local n = #a
  return nat_slice(a, k + 1, n), nat_trim(nat_slice(a, 1, k < n and k or n))
end

-- The inverse of `nat_split`.
local function nat_join(high, low, k)
  local r = nat_slice(low, 1, #low)
  if not high[1] then return r end
  for i = #low + 1, k do r[i] = 0 end
  return table_move(high, 1, #high, k + 1, r)
end

-- The same number in limbs of another width. The two widths total 53 bits at most.
local function nat_regroup(a, old_bits, new_bits)
  local r, n, base, pending, held = {}, 0, shift_left(1, new_bits), 0, 0
  for i = 1, #a do
    pending, held = pending + shift_left(a[i], held), held + old_bits
    while held >= new_bits do
      n = n + 1
      r[n] = pending % base
      pending, held = shift_right(pending, new_bits), held - new_bits
    end
  end
  r[n + 1] = pending
  return nat_trim(r)
end

local function nat_from_unsigned(w)
  if w >> 28 == 0 then return w == 0 and {} or {w} end
  if w >> 56 == 0 then return {w & 0xFFFFFFF, w >> 28} end
  return {w & 0xFFFFFFF, w >> 28 & 0xFFFFFFF, w >> 56}
end

local function nat_low_bits(a)
  return (a[1] or 0) + shift_left(a[2] or 0, limb_bits) + shift_left(a[3] or 0, 2 * limb_bits)
end

local function word_bit_length(w)
  local length, step = 0, 32
  while step > 0 do
    local high = shift_right(w, step)
    if high ~= 0 then w, length = high, length + step end
    step = shift_right(step, 1)
  end
  return length + w
end

-- `a` is not zero.
local function nat_bit_length(a)
  return limb_bits * (#a - 1) + word_bit_length(a[#a])
end

-- Negative, zero or positive as `a` is less than, equal to or greater than `b`.
local function nat_compare(a, b)
  local n, m = #a, #b
  if n ~= m then return n - m end
  for i = n, 1, -1 do
    if a[i] ~= b[i] then return a[i] - b[i] end
  end
  return 0
end

local function nat_add(a, b)
  if #a < #b then a, b = b, a end
  local r, carry, i = nat_slice(a, 1, #a), 0, #b + 1
  for k = 1, #b do
    local s = a[k] + b[k] + carry
    r[k] = limb_low(s)
    carry = shift_right(s, limb_bits)
  end
  while carry ~= 0 do
    local s = (r[i] or 0) + 1
    r[i] = limb_low(s)
    carry, i = shift_right(s, limb_bits), i + 1
  end
  return r
end

-- `a` is at least `b`.
local function nat_sub(a, b)
  local r, borrow, i = nat_slice(a, 1, #a), 0, #b + 1
  for k = 1, #b do
    local s = a[k] - b[k] - borrow
    r[k] = limb_low(s)
    borrow = limb_borrow(s)
  end
  while borrow ~= 0 do
    local s = r[i] - 1
    r[i] = limb_low(s)
    borrow, i = limb_borrow(s), i + 1
  end
  return nat_trim(r)
end

-- Multiplies `r` in place by a factor from 1 to 2^factor_bits, and adds a carry that is below the factor.
local function nat_scale(r, factor, carry)
  local n = #r
  for i = 1, n do
    local s = r[i] * factor + carry
    r[i] = limb_low(s)
    carry = shift_right(s, limb_bits)
  end
  while carry ~= 0 do
    n = n + 1
    r[n] = limb_low(carry)
    carry = shift_right(carry, limb_bits)
  end
  return r
end

local function nat_mul_small(a, factor)
  return nat_scale(nat_slice(a, 1, #a), factor, 0)
end

-- The divisor is from 1 to 2^factor_bits. The remainder is a Lua integer.
local function nat_divide_small(a, divisor)
  local r, rest = nat_slice(a, 1, #a), 0
  for i = #a, 1, -1 do
    local s = shift_left(rest, limb_bits) + a[i]
    r[i] = floor_div(s, divisor)
    rest = s % divisor
  end
  return nat_trim(r), rest
end

local function nat_shift_left(a, bits)
  local shifted = nat_mul_small(a, shift_left(1, bits % limb_bits))
  return bits < limb_bits and shifted or nat_join(shifted, {}, floor_div(bits, limb_bits))
end

local function nat_shift_right(a, bits)
  local r, part = nat_slice(a, floor_div(bits, limb_bits) + 1, #a), bits % limb_bits
  local above = 0
  for i = #r, 1, -1 do
    local limb = r[i]
    r[i] = limb_low(shift_right(shift_left(above, limb_bits) + limb, part))
    above = limb
  end
  return nat_trim(r)
end

-- Turns column sums, which may be negative, into limbs, in place. The total must fit in the columns.
local function nat_carry(columns)
  local carry = 0
  for k = 1, #columns do
    local s = columns[k] + carry
    columns[k] = limb_low(s)
    carry = floor_div(s, limb_base)
  end
  return nat_trim(columns)
end

-- Long multiplication, four rows in a pass. `b` has at most 127 limbs.
local function nat_mul_long(a, b)
  local n, m = #a, #b
  local columns = nat_slice(a, 1, n)
  local b1 = b[1] or 0
  for k = 1, n do columns[k] = a[k] * b1 end
  for k = n + 1, n + m do columns[k] = 0 end
  local grouped = m - (m - 1) % 4
  for row = 1, grouped - 1, 4 do
    local w, x, y, z = b[row + 1], b[row + 2], b[row + 3], b[row + 4]
    local a1, a2, a3 = 0, 0, 0
    for k = row + 1, row + n do
      local a0 = a[k - row]
      columns[k] = columns[k] + w * a0 + x * a1 + y * a2 + z * a3
      a3 = a2
      a2 = a1
      a1 = a0
    end
    local k = row + n
    columns[k + 1] = columns[k + 1] + x * a1 + y * a2 + z * a3
    columns[k + 2] = columns[k + 2] + y * a1 + z * a2
    columns[k + 3] = columns[k + 3] + z * a1
  end
  for row = grouped, m - 1 do
    local x = b[row + 1]
    for k = row + 1, row + n do columns[k] = columns[k] + x * a[k - row] end
  end
  return nat_carry(columns)
end

-- Middling lengths take Karatsuba's method: three products of half the length in place of four.
local function nat_mul(a, b)
  if #a < #b then a, b = b, a end
  if not b[1] then return {} end
  if #b <= 96 then return nat_mul_long(a, b) end
  if #b > 384 then return nat_mul_fourier(a, b) end
  local half = floor_div(#a + 1, 2)
  local a_high, a_low = nat_split(a, half)
  if #b <= half then
    return nat_add(nat_join(nat_mul(a_high, b), {}, half), nat_mul(a_low, b))
  end
  local b_high, b_low = nat_split(b, half)
  local high, low = nat_mul(a_high, b_high), nat_mul(a_low, b_low)
  local middle = nat_mul(nat_add(a_high, a_low), nat_add(b_high, b_low))
  local columns = nat_join(high, low, 2 * half)
  for k = #columns + 1, #a + #b + 1 do columns[k] = 0 end
  for k = 1, #middle do
    columns[half + k] = columns[half + k] + middle[k] - (high[k] or 0) - (low[k] or 0)
  end
  return nat_carry(columns)
end

-- Knuth's Algorithm D (The Art of Computer Programming, 4.3.1). `b` has two limbs or more, and `a` no fewer.
-- Each limb of the quotient is estimated from the leading limbs as floats, which needs no normalising shift.
local function nat_divide_long(a, b)
  local n = #b
  local rest, quotient = nat_slice(a, 1, #a), nat_slice(a, n, #a)
  local base = limb_base + 0.0
  local b_top = b[n] * base + b[n - 1] + (b[n - 2] or 0) / base
  for j = #a - n, 0, -1 do
    local top = rest[j + n + 1] or 0
    local rest_top = (top * base + rest[j + n]) * base + rest[j + n - 1] + (rest[j + n - 2] or 0) / base
    -- The error is below 2^-20, so with this bias the estimate is right or, rarely, one too large.
    local q = whole_to_integer(whole_below(rest_top / b_top + 0x1p-16))
    local carry = 0
    if q ~= 0 then
      for k = j + 1, j + n do
        local s = rest[k] - q * b[k - j] + carry
        rest[k] = limb_low(s)
        carry = floor_div(s, limb_base)
      end
    end
    if top + carry < 0 then
      q, carry = q - 1, 0
      for k = j + 1, j + n do
        local s = rest[k] + b[k - j] + carry
        rest[k] = limb_low(s)
        carry = shift_right(s, limb_bits)
      end
    end
    rest[j + n + 1], quotient[j + 1] = nil, q
  end
  return nat_trim(quotient), nat_trim(rest)
end

-- The quotient and the remainder; `b` is not zero. Large divisions are halved until multiplication does the work.
local function nat_divide(a, b)
  local n, excess = #b, #a - #b
  if excess < 0 then return {}, nat_slice(a, 1, #a) end
  if n == 1 then
    local quotient, rest = nat_divide_small(a, b[1])
    return quotient, nat_from_unsigned(rest)
  end
  if n < 40 or excess < 16 then return nat_divide_long(a, b) end
  local dropped = n - excess - 2
  if dropped < floor_div(excess, 2) then
    local k = floor_div(excess, 2)
    local a_high, a_low = nat_split(a, k)
    local quotient_high, rest_high = nat_divide(a_high, b)
    local quotient_low, rest = nat_divide(nat_join(rest_high, a_low, k), b)
    return nat_join(quotient_high, quotient_low, k), rest
  end
  -- A short quotient follows from the leading limbs alone, but may come out one too large.
  local a_high, a_low = nat_split(a, dropped)
  local b_high, b_low = nat_split(b, dropped)
  local quotient, rest_high = nat_divide(a_high, b_high)
  local rest, owed = nat_join(rest_high, a_low, dropped), nat_mul(quotient, b_low)
  if nat_compare(rest, owed) < 0 then quotient, rest = nat_sub(quotient, {1}), nat_add(rest, b) end
  return quotient, nat_sub(rest, owed)
end
