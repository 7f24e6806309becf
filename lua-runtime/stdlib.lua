-- Lua's own library, under names that cost one upvalue to reach.

local math_acos = math.acos
local math_asin = math.asin
local math_atan = math.atan
local math_cos = math.cos
local math_exp = math.exp
local math_fmod = math.fmod
local math_log = math.log
local math_sin = math.sin
local math_sqrt = math.sqrt
local math_tan = math.tan
local math_type = math.type
local math_ult = math.ult
local string_byte = string.byte
local string_char = string.char
local string_find = string.find
local string_format = string.format
local string_gsub = string.gsub
local string_lower = string.lower
local string_match = string.match
local string_pack = string.pack
local string_rep = string.rep
local string_sub = string.sub
local string_unpack = string.unpack
local table_concat = table.concat
local table_move = table.move
local table_unpack = table.unpack
