-- Multiplication of long naturals by the fast Fourier transform, in floating point.
--
-- A natural's digits are the coefficients of a polynomial. A product of degree below 2n is known from its remainder by
-- X^n - i, whose real and imaginary parts are its lower and upper halves. That modulus splits into four of a quarter of
-- the degree, and so on down. A complex array is a pair of arrays, `re` and `im`.
-- luacheck: read globals floor_div limb_bits math_cos math_sin nat_regroup nat_slice nat_trim shift_left shift_right
-- luacheck: read globals whole_below whole_to_integer

-- Replaces the 4m coefficients from `first` by their remainders by X^m - r, X^m - ir, X^m + r and X^m + ir.
-- The parts of r are `c1` and `s1`; those of its square and its cube follow.
local function fourier_split(re, im, first, m, c1, s1, c2, s2, c3, s3)
  for k0 = first, first + m - 1 do
    local k1 = k0 + m
    local k2 = k1 + m
    local k3 = k2 + m
    local x0, y0, u1, v1, u2, v2, u3, v3 = re[k0], im[k0], re[k1], im[k1], re[k2], im[k2], re[k3], im[k3]
    local x1, y1 = u1 * c1 - v1 * s1, u1 * s1 + v1 * c1
    local x2, y2 = u2 * c2 - v2 * s2, u2 * s2 + v2 * c2
    local x3, y3 = u3 * c3 - v3 * s3, u3 * s3 + v3 * c3
    local xa, ya, xb, yb = x0 + x2, y0 + y2, x0 - x2, y0 - y2
    local xc, yc, xd, yd = x1 + x3, y1 + y3, x1 - x3, y1 - y3
    re[k0], im[k0], re[k1], im[k1] = xa + xc, ya + yc, xb - yd, yb + xd
    re[k2], im[k2], re[k3], im[k3] = xa - xc, ya - yc, xb + yd, yb - xd
  end
end

-- The inverse of `fourier_split`, times four.
local function fourier_join(re, im, first, m, c1, s1, c2, s2, c3, s3)
  for k0 = first, first + m - 1 do
    local k1 = k0 + m
    local k2 = k1 + m
    local k3 = k2 + m
    local x0, y0, x1, y1, x2, y2, x3, y3 = re[k0], im[k0], re[k1], im[k1], re[k2], im[k2], re[k3], im[k3]
    local xa, ya, xc, yc = x0 + x2, y0 + y2, x0 - x2, y0 - y2
    local xb, yb, xd, yd = x1 + x3, y1 + y3, y1 - y3, x3 - x1
    local u1, v1, u2, v2, u3, v3 = xc + xd, yc + yd, xa - xb, ya - yb, xc - xd, yc - yd
    re[k0], im[k0], re[k1], im[k1] = xa + xb, ya + yb, u1 * c1 + v1 * s1, v1 * c1 - u1 * s1
    re[k2], im[k2], re[k3], im[k3] = u2 * c2 + v2 * s2, v2 * c2 - u2 * s2, u3 * c3 + v3 * s3, v3 * c3 - u3 * s3
  end
end

local full_turn = 6.283185307179586 -- inline

-- Multiplies `n` coefficients of `a` by those of `b`, modulo X^n less the root of unity at this fraction of a turn.
-- The product replaces those of `a`, times four for each split, and those of `b` are spoilt.
local function fourier_multiply(a_re, a_im, b_re, b_im, first, n, turn)
  if n == 2 then
    local c, s, second = math_cos(turn * full_turn), math_sin(turn * full_turn), first + 1
    local x0, y0, x1, y1 = a_re[first], a_im[first], a_re[second], a_im[second]
    local u0, v0, u1, v1 = b_re[first], b_im[first], b_re[second], b_im[second]
    local x2, y2 = x1 * u1 - y1 * v1, x1 * v1 + y1 * u1
    a_re[first], a_im[first] = x0 * u0 - y0 * v0 + x2 * c - y2 * s, x0 * v0 + y0 * u0 + x2 * s + y2 * c
    a_re[second], a_im[second] = x0 * u1 - y0 * v1 + x1 * u0 - y1 * v0, x0 * v1 + y0 * u1 + x1 * v0 + y1 * u0
    return
  end
  local m, root = floor_div(n, 4), turn / 4
  local c1, s1 = math_cos(root * full_turn), math_sin(root * full_turn)
  local c2, s2 = c1 * c1 - s1 * s1, 2 * c1 * s1
  local c3, s3 = c1 * c2 - s1 * s2, c1 * s2 + s1 * c2
  fourier_split(a_re, a_im, first, m, c1, s1, c2, s2, c3, s3)
  if b_re ~= a_re then fourier_split(b_re, b_im, first, m, c1, s1, c2, s2, c3, s3) end
  if m == 1 then
    for k = first, first + 3 do
      local x, y, u, v = a_re[k], a_im[k], b_re[k], b_im[k]
      a_re[k], a_im[k] = x * u - y * v, x * v + y * u
    end
  else
    for k = 0, 3 do fourier_multiply(a_re, a_im, b_re, b_im, first + k * m, m, root + k / 4) end
  end
  fourier_join(a_re, a_im, first, m, c1, s1, c2, s2, c3, s3)
end

-- The remainder by X^n - i of a natural in digits of so many bits.
local function fourier_input(a, bits, n)
  local re = nat_regroup(a, limb_bits, bits)
  local im = nat_slice(re, n + 1, #re)
  for k = #re + 1, n do re[k] = 0 end
  for k = #im + 1, n do im[k] = 0 end
  return re, im
end

-- Each coefficient of a product must come out within 1/2. With 2^order of them, its error is below
-- 2^(order + 2 * bits) times about 25 * order * 2^-53, by the reasoning of Percival's bound for such products.
local function fourier_digit_bits(order)
  return floor_div((order < 20 and 43 or 42) - order, 2)
end

local function nat_mul_fourier(a, b)
  local order = 2
  while (shift_left(2, order) - 2) * fourier_digit_bits(order) < limb_bits * (#a + #b) do order = order + 1 end
  local n, bits = shift_left(1, order), fourier_digit_bits(order)
  local re, im = fourier_input(a, bits, n)
  local b_re, b_im = re, im
  if not rawequal(a, b) then b_re, b_im = fourier_input(b, bits, n) end
  fourier_multiply(re, im, b_re, b_im, 1, n, 0.25)
  local scale, base, carry = 0.25 ^ floor_div(order, 2), shift_left(1, bits), 0
  for k = 1, 2 * n do
    local s = whole_to_integer(whole_below((k <= n and re[k] or im[k - n]) * scale + 0.5)) + carry
    re[k], carry = s % base, shift_right(s, bits)
  end
  return nat_regroup(nat_trim(re), bits, limb_bits)
end
