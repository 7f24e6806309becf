-- Characters as SML and C write them inside string literals.
-- luacheck: read globals string_byte string_char string_find string_format string_gsub string_sub

-- What both languages write alike, or false.
local function common_escape(code)
  if code == 34 or code == 92 then return "\\" .. string_char(code) end
  if code >= 32 and code <= 126 then return string_char(code) end
  if code >= 7 and code <= 13 then return "\\" .. string_sub("abtnvfr", code - 6, code - 6) end
  return false
end

local function unicode_escape(code)
  return string_format(code > 0xFFFF and "\\U%08X" or "\\u%04X", code)
end

local function sml_escape(code)
  return common_escape(code)
    or code < 32 and "\\^" .. string_char(code + 64)
    or code < 1000 and string_format("\\%03d", code)
    or unicode_escape(code)
end

local function c_escape(code)
  if code == 39 or code == 63 then return "\\" .. string_char(code) end
  return common_escape(code) or code < 256 and string_format("\\%03o", code) or unicode_escape(code)
end

-- A table for string.gsub, which works out each byte's escape when it is first needed.
local function escape_table(escape_code)
  return setmetatable({}, {
    __index = function(known, character)
      local escaped = escape_code(string_byte(character))
      known[character] = escaped
      return escaped
    end,
  })
end

local sml_escapes = escape_table(sml_escape)
local c_escapes = escape_table(c_escape)

local sml_escaped = '[\0-\31"\\\127-\255]' -- inline
local c_escaped = "[\0-\31\"'?\\\127-\255]" -- inline

local function sml_escape_string(text)
  return (string_gsub(text, sml_escaped, sml_escapes))
end

local function c_escape_string(text)
  return (string_gsub(text, c_escaped, c_escapes))
end

-- The first index from `start`, counting from 0, of a byte that does not stand for itself; or the text's length.
local function unescaped_end(text, start)
  local _, last = string_find(text, "^[_-~ !#-[%]^]*", start + 1)
  return last
end
