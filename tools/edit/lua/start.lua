-- The first chunk: finds the editor's modules in the program, and starts it.

local call, engine = ...

local loaded = {}

function _G.require(name)
    if loaded[name] == nil then
        local source, problem = call("source", name)
        local path = "(editor)/" .. name:gsub("%.", "/") .. ".lua"
        loaded[name] = engine.compile(source or error(problem, 2), path)(call, engine) or true
    end
    return loaded[name]
end

local host = require("host")

require("file_commands")
require("macros")
for _, name in ipairs(host.modules("modes.")) do
    require("documents").add_mode(require(name))
end

local is_started, problem = pcall(require("batch").start)
if not is_started then
    warn(tostring(problem))
    host.quit(true)
elseif host.option("window") or host.option("picture") then
    reel.draw = require("shell").frame
end
