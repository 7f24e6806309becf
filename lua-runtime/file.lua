-- Open files. An operation with no value returns false, or why it failed; one with a value returns it and "", or false
-- and why.
-- luacheck: read globals string_byte string_find

local function print_now(text)
  local ok, reason = io.stdout:write(text)
  if ok then
    ok, reason = io.stdout:flush()
  end
  return not ok and reason
end

local standard_input = io.stdin

local standard_output = io.stdout

local standard_error = io.stderr

-- The system's own words, without the file name that Lua puts before them.
local function system_reason(message)
  return (message:gsub("\n$", ""):gsub("^.*\n", ""):gsub("^.*: ", ""))
end

local function system_result(value, message)
  if value then
    return value, ""
  end
  return false, system_reason(message)
end

local function system_failure(ok, message)
  return not ok and system_reason(message)
end

-- C would cut a name at a zero byte, and so act on another file.
local function with_names(operation, ...)
  for _, name in ipairs({...}) do
    if type(name) == "string" and name:find("\0", 1, true) then
      return nil, "Invalid argument"
    end
  end
  return operation(...)
end

local function file_open(name, mode)
  local file, message = with_names(io.open, name, mode)
  if file and mode == "ab" then
    file:seek("end")
  end
  return system_result(file, message)
end

local function file_close(file)
  return system_failure(file:close())
end

local function file_seek(file, whence, offset)
  return system_result(file:seek(whence, offset))
end

-- Some systems let a terminal seek, but none gives it a size.
local function file_is_on_disk(file, may_be_terminal)
  local position = file:seek()
  if not position then
    return false
  end
  local size = file:seek("end")
  file:seek("set", position)
  return not may_be_terminal or (size or 0) > 0
end

-- The last text written to the standard output, while it may be unflushed.
local last_output = false

local function file_write(file, text)
  if file == standard_output then
    last_output = text
  end
  local ok, reason = file:write(text)
  return not ok and reason
end

local function file_flush(file)
  return system_failure(file:flush())
end

-- An unfinished line is taken for a prompt, and shown before waiting for input. Whole lines are not, nor is a single
-- character while characters are read, or a filter would make a system call for each. A failure to flush is reported.
local function show_prompt(by_character)
  local text = last_output
  last_output = false
  if text:byte(-1) ~= 10 and not (by_character and #text == 1) then
    return system_failure(standard_output:flush())
  end
  return false
end

local function file_read(file, format)
  local reason = last_output and file == standard_input and show_prompt(format == 1)
  if reason then
    return false, reason
  end
  local data, message = file:read(format)
  if message then
    return false, message
  end
  return data or "", ""
end

local function file_read_char(file)
  local reason = last_output and file == standard_input and show_prompt(true)
  if reason then
    return false, reason
  end
  local char, message = file:read(1)
  return char and string_byte(char) or false, message or false
end

-- Lua's line reader takes no limit.
local function file_read_line_part(file, limit)
  local first, reason = file_read(file, 1)
  if not first then
    return false, reason
  end
  local read, characters, count, last = file.read, {first}, 1, first
  while count < limit and last ~= "\n" and last ~= "" do
    last = read(file, 1) or ""
    count = count + 1
    characters[count] = last
  end
  return table.concat(characters), ""
end

local function line_end(text, index)
  return string_find(text, "\n", index + 1, true) or false
end
