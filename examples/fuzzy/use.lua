local fuzzy = require("fuzzy")

local files = {"docs/formats.md", "src/main.sml", "format.sml", "README.md"}
for _, match in ipairs(fuzzy.filter("fm", files, {limit = 2})) do
  print(match.score, fuzzy.highlight(string.upper, match))
end
print(fuzzy.match("xyz", "format.sml"))

-- Arguments are checked, and an exception is an error value.
print(select(2, pcall(fuzzy.filter, "fm", {"a", "b", {}})))
local _, problem = pcall(fuzzy.filter, "fm", files, {limit = -1})
print(problem.name, problem.payload, tostring(problem))
