-- Files by name. Results follow the convention of file.lua.
-- luacheck: read globals host system_failure system_result with_names

-- Calls a function of LuaFileSystem, which is loaded at first use.
local function lfs_call(name, ...)
  local found, lfs = pcall(require, "lfs")
  if not found then
    return nil, "this operation needs the Lua package LuaFileSystem (luarocks install luafilesystem)"
  end
  local ok, value, detail = pcall(with_names, lfs[name], ...)
  if ok then
    return value, detail
  end
  return nil, value
end

local function lfs_query(name, ...)
  return system_result(lfs_call(name, ...))
end

local function lfs_change(name, ...)
  return system_failure(lfs_call(name, ...))
end

local function status_field(status, name)
  return status[name]
end

local function directory_names(path)
  local next_name, directory = lfs_call("dir", path)
  if not next_name then
    return system_result(nil, directory)
  end
  local names, count = {}, 0
  for name in next_name, directory do
    if name ~= "." and name ~= ".." then
      names[count] = name
      count = count + 1
    end
  end
  names.n = count
  return names, ""
end

local function rename_file(old, new)
  return system_failure(with_names(os.rename, old, new))
end

-- `os.remove` would take an empty directory too. Only a directory, and not a link to one, can be renamed to itself
-- with a final slash.
local function remove_file(path)
  if with_names(os.rename, path .. "/", path .. "/") then
    return "Is a directory"
  end
  return system_failure(with_names(os.remove, path))
end

local function temporary_file()
  local ok, name = pcall(os.tmpname)
  return system_result(ok and name, name)
end

local function host_access(path, letter)
  return host.access(path, letter)
end
