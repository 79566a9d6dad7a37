-- `require`, which loads Lua from the game's folder, and the start of the game.

local engine = ...

local outside_require = require
_G.package = package or { loaded = {}, preload = {} }
local loaded, preload = _G.package.loaded, _G.package.preload
engine.state.loaded = loaded

for _, name in ipairs { "_G", "coroutine", "math", "package", "reel", "string", "table", "utf8" } do
    loaded[name] = _G[name]
end

-- The modules whose files are running now.
local loading = {}

-- The text and the path of a module's file; or nil and why there is none.
local function find(name)
    local stem = name:gsub("%.", "/")
    local text, problem = engine.read(stem .. ".lua")
    if text then
        return text, stem .. ".lua"
    end
    text = engine.read(stem .. "/init.lua")
    return text, text and stem .. "/init.lua" or problem
end

local function run_module(name, text, path)
    if loading[name] then
        error(("require: %s requires itself, directly or through other files"):format(path))
    end
    loading[name] = true
    local ok, result = xpcall(engine.run_file, engine.describe_error, path, text, name)
    loading[name] = nil
    if not ok then
        error(result, 0)
    end
    return result
end

function _G.require(name)
    if type(name) ~= "string" then
        error("require: expected the name of a module, got " .. engine.type_name(name))
    end
    if loaded[name] then
        return loaded[name]
    end
    local value
    if preload[name] then
        value = preload[name](name, ":preload:")
    else
        local text, path = find(name)
        if text then
            value = run_module(name, text, path)
        elseif outside_require then
            return outside_require(name)
        else
            local hint = name:find("%.lua$") and '; leave ".lua" out of the name' or ""
            error(("require: no module '%s': %s%s"):format(name, path, hint))
        end
    end
    if value ~= nil or loaded[name] == nil then
        loaded[name] = value == nil or value
    end
    return loaded[name]
end

function engine.load(path)
    engine.entry = path
    local module = path:gsub("%.lua$", "")
    local text, problem = engine.read(path)
    if not text then
        error(problem, 0)
    end
    loaded[module] = run_module(module, text, path) or true
    for _, name in ipairs { "load", "tick", "draw" } do
        local global = rawget(_G, name)
        local is_own = type(global) == "function"
            and engine.debug.getinfo(global, "S").what == "Lua"
        if is_own and not rawget(reel, name) then
            warn(("%s: the engine calls reel.%s, not the global %s"):format(path, name, name))
        end
    end
    engine.notify("load")
end

function engine.tick(dt)
    engine.notify("tick", dt)
    engine.step_tasks()
end

function engine.receive(name, text)
    engine.notify("receive", name, text)
end

function engine.enter_level(name)
    engine.end_level_tasks()
    engine.notify("enter_level", name)
end
