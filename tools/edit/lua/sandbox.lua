-- Runs the user's Lua: lines of the listener, macros and scripts. It reaches the commands and
-- Lua's own libraries, and nothing else.

local commands = require("commands")
local history = require("history")
local host = require("host")
local literal = require("literal")
local log = require("log")

local PATIENCE_SECONDS = 15
local INSTRUCTIONS_BETWEEN_CHECKS = 1000000

local sandbox = {}

local globals = { edit = commands.edit, reel = {} }

local STANDARD = "assert error ipairs next pairs pcall select tonumber tostring type xpcall"
for name in STANDARD:gmatch("%S+") do
    globals[name] = _G[name]
end
for _, name in ipairs { "math", "string", "table", "utf8" } do
    globals[name] = setmetatable({}, { __index = _G[name] })
end
local MATHS = "vec2 vec3 vec4 quat quat_axis_angle quat_between quat_facing color clamp lerp"
for name in MATHS:gmatch("%S+") do
    globals.reel[name] = reel[name]
end

function globals.print(...)
    local parts = table.pack(...)
    for index = 1, parts.n do
        parts[index] = tostring(parts[index])
    end
    log.add("output", table.concat(parts, "\t"))
end

---@param code string
---@param name string What errors call it.
---@return function
function sandbox.compile(code, name)
    local chunk, problem = load(code, "=" .. name, "t", globals)
    return chunk or error(problem, 0)
end

-- Without a window, Ctrl+C is there to end an endless loop.
local function watch_time()
    local deadline = host.clock() + PATIENCE_SECONDS
    host.set_hook(function()
        if host.clock() > deadline then
            error(
                ("stopped after %d seconds; is this an endless loop?"):format(PATIENCE_SECONDS),
                2
            )
        end
    end, "", INSTRUCTIONS_BETWEEN_CHECKS)
end

-- Makes one step of those that are not among `earlier`. Returns whether there are any.
local function join_steps(earlier)
    local first = #history.done + 1
    while
        first > 1
        and not earlier[history.done[first - 1]]
        and not history.done[first - 1].stands_alone
    do
        first = first - 1
    end
    for index = first + 1, #history.done do
        history.done[index].joins_previous = true
    end
    return first <= #history.done
end

---Runs a chunk as one step of undo. If it fails, what it did is undone.
---@param chunk function
---@return any ...
function sandbox.run(chunk)
    commands.settle()
    local earlier = {}
    for _, steps in ipairs { history.done, history.undone } do
        for _, step in ipairs(steps) do
            earlier[step] = true
        end
    end
    local is_watched = commands.script_depth == 0 and host.option("window")
    if is_watched then
        watch_time()
    end
    commands.script_depth = commands.script_depth + 1
    local results = table.pack(pcall(chunk))
    commands.script_depth = commands.script_depth - 1
    if is_watched then
        host.set_hook()
    end
    if join_steps(earlier) and not results[1] then
        history.undo()
        history.undone = {}
    end
    if not results[1] then
        error(results[2], 0)
    end
    return table.unpack(results, 2, results.n)
end

local function run_line(line, shows_results)
    local is_expression, chunk = pcall(sandbox.compile, "return " .. line, "listener")
    chunk = is_expression and chunk or sandbox.compile(line, "listener")
    local results = table.pack(sandbox.run(chunk))
    for index = 1, shows_results and results.n or 0 do
        log.add("output", literal.write(literal.plain(results[index])))
    end
end

---Echoes a line and runs it. A failure goes to the listener.
---@param line string
---@param shows_results? boolean
function sandbox.enter(line, shows_results)
    commands.settle()
    log.add("command", line)
    local is_done, problem = pcall(run_line, line, shows_results)
    if not is_done then
        log.add("problem", (tostring(problem):gsub("^listener:1: ", "")))
    end
end

local function load_script(name, read)
    commands.is_locked = true
    local is_loaded, problem = pcall(function()
        sandbox.run(sandbox.compile(read(), name))
    end)
    commands.is_locked = false
    if not is_loaded then
        log.add("problem", tostring(problem))
    end
end

---Loads the scripts that come with the editor, and then those in the game's `editor` folder.
function sandbox.load_scripts()
    for _, module in ipairs(host.modules("scripts.")) do
        load_script(module:gsub("%.", "/") .. ".lua", function()
            return host.call("source", module)
        end)
    end
    for _, path in ipairs(host.files()) do
        if path:lower():find("^editor/[^/]+%.lua$") then
            load_script(path, function()
                return host.read_text(path)
            end)
        end
    end
end

-- It is not a command itself, because scripts call it as they load.
function commands.edit.command(def)
    commands.expect(def, "table", "edit.command: its argument")
    local name = commands.expect(def.name, "string", "edit.command: name")
    local run = commands.expect(def.run, "function", "edit.command: run")
    if not name:find("^[%a_][%w_]*$") then
        error(("edit.command: '%s' is not a name of letters, digits and _"):format(name), 2)
    elseif rawget(commands.edit, name) and not (commands.all[name] or {}).parameters then
        error(("edit.command: '%s' is one of the editor's own commands"):format(name), 2)
    end
    local parameters, defaults = def.parameters or {}, {}
    for _, parameter in ipairs(parameters) do
        commands.expect(parameter, "table", "edit.command: a parameter")
        defaults[commands.expect(parameter[1], "string", "a parameter's name")] = parameter[2]
    end
    commands.define {
        name = name,
        doc = ("%s: %s"):format(literal.call(name, { defaults, n = 1 }), def.doc or ""),
        parameters = parameters,
        run = function(options)
            return run(commands.options(options, defaults))
        end,
    }
end

return sandbox
