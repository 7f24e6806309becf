-- The program as a process. Results follow the convention of file.lua.
-- luacheck: read globals system_result with_names
-- luacheck: globals exit_hook

-- What `smlua run` adds to stock Lua, or false.
local host = package and package.loaded["smlua.host"] or false

local has_host = host ~= false

local on_windows = package.config:sub(1, 1) == "\\"

local function program_argument(index)
  return arg and arg[index] or false
end

local function environment_variable(name)
  return with_names(os.getenv, name) or false
end

local function set_exit_hook(action)
  exit_hook = action
end

local function exit_process(status)
  os.exit(status)
end

local function report_error(message)
  io.stderr:write(message, "\n")
end

local os_execute = os.execute -- inline
local pipe_open = io.popen -- inline

-- All that a command writes, and whether it succeeded.
local function pipe_drain(pipe)
  return pipe:read("a"), pipe:close()
end

local function run_command(command)
  io.stdout:flush()
  local _, how, code = with_names(os_execute, command)
  return system_result(how == "exit" and code or how == "signal" and 256 + code, how)
end

local function command_output(command)
  local pipe, message = with_names(pipe_open, command)
  if not pipe then
    return system_result(pipe, message)
  end
  local output, succeeded = pipe_drain(pipe)
  output = output:gsub("\n$", "")
  return system_result(succeeded and output, output)
end

local function sleep_seconds(seconds)
  if host then
    host.sleep(seconds)
  else
    os.execute(("sleep %.6f"):format(seconds))
  end
end
