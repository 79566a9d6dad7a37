-- Commands: the only way in which anything changes a document. Each is a function of the table
-- `edit`, is one step of undo, and is echoed as the line that would do it again.

local history = require("history")
local host = require("host")
local literal = require("literal")
local log = require("log")

---@class edit.command
---@field name string
---@field doc string How it is called and what it does, for `edit.help`.
---@field run function It raises an error to refuse, and its changes are then taken back.
---@field mode? string The only mode in which it works.
---None of these is a step of undo. A view is not recorded either, and a query is not even echoed.
---@field kind? "outside"|"view"|"query"
---@field complete? fun(arguments: table) Fills in arguments that come from outside the document.
---@field parameters? table[] For a script's form: a name and a default each.

local commands = {
    ---@type table<string, edit.command>
    all = {},
    ---What scripts know as `edit`.
    edit = {},
    ---The name of the open document's mode.
    mode = "",
    ---Told of each command that a macro should hold.
    ---@type fun(line: string, step: edit.step?)?
    recorder = nil,
    ---Set while a game's scripts are loaded: they may define commands, and not run them.
    is_locked = false,
    ---How many scripts are running, whose commands are not echoed.
    script_depth = 0,
}

-- How many commands are running inside each other.
local depth = 0
-- The command that a drag is still changing: its name and its line.
local tried

local function announce(command, line, step)
    if commands.script_depth == 0 or host.option("picture") then
        log.add("command", line)
    end
    -- A command that changed nothing may still name what the step before it made.
    if commands.recorder and command.kind ~= "view" then
        commands.recorder(line, step or not command.kind and history.done[#history.done] or nil)
    end
end

---Makes the command that is being tried a step of undo.
function commands.settle()
    if tried and depth == 0 then
        local command, line = tried.command, tried.line
        tried = nil
        local step = history.commit()
        if step then
            announce(command, line, step)
        end
    end
end

---Takes back the command that is being tried.
function commands.abandon()
    if tried then
        tried = nil
        history.take_back(0)
    end
end

---Whether no command is running, or being tried.
---@return boolean
function commands.is_idle()
    return depth == 0 and not tried
end

local function prepare(command, ...)
    if commands.is_locked then
        error("it cannot run while scripts load; call it inside `edit.command`", 0)
    elseif command.mode and command.mode ~= commands.mode then
        error(("it works only while a %s is open"):format(command.mode), 0)
    end
    local arguments = literal.plain(table.pack(...))
    if command.complete then
        command.complete(arguments)
    end
    return arguments,
        depth == 0 and command.kind ~= "query" and literal.call(command.name, arguments)
end

-- Returns the line, and the command's results.
local function perform(command, ...)
    local arguments, line = prepare(command, ...)
    local mark, inside = history.mark(), command.kind and 0 or 1
    depth = depth + inside
    local results = table.pack(pcall(command.run, table.unpack(arguments, 1, arguments.n)))
    depth = depth - inside
    if not results[1] then
        history.take_back(mark)
        error(results[2], 0)
    end
    return line, results
end

local function run(command, ...)
    if command.kind ~= "query" then
        commands.settle()
    end
    local line, results = perform(command, ...)
    if line then
        announce(command, line, history.commit())
    end
    return table.unpack(results, 2, results.n)
end

---@param command edit.command
function commands.define(command)
    commands.all[command.name] = command
    commands.edit[command.name] = function(...)
        local results = table.pack(pcall(run, command, ...))
        if not results[1] then
            error(("edit.%s: %s"):format(command.name, tostring(results[2])), 2)
        end
        return table.unpack(results, 2, results.n)
    end
end

setmetatable(commands.edit, {
    __index = function(edit, name)
        local hint = host.hint(tostring(name), edit) or ""
        error(("there is no command edit.%s%s"):format(name, hint), 2)
    end,
})

---Runs a command for a panel. A failure goes to the listener.
---@param name string
---@return boolean is_done
function commands.call(name, ...)
    local is_done, problem = pcall(commands.edit[name], ...)
    if not is_done then
        log.add("problem", tostring(problem))
    end
    return is_done
end

---Runs a command in place of the one that was last tried, as each frame of a drag does. Then
---`settle` or `abandon` it.
---@param name string
function commands.try(name, ...)
    local command = commands.all[name]
    if tried and tried.command ~= command then
        commands.settle()
    end
    commands.abandon()
    local is_done, line = pcall(perform, command, ...)
    if is_done then
        tried = { command = command, line = line }
    else
        log.add("problem", ("edit.%s: %s"):format(name, tostring(line)))
    end
end

---Raises an error unless a value is of a kind, and returns it.
---@generic T
---@param value T
---@param kind type
---@param what string
---@return T
function commands.expect(value, kind, what)
    if type(value) ~= kind then
        error(("%s must be a %s, not %s"):format(what, kind, literal.write(value)), 0)
    elseif kind == "number" and (value ~= value or math.abs(value) > 1e30) then
        error(("%s must be a finite number"):format(what), 0)
    end
    return value
end

---A table of options over their defaults. Unknown names and wrong types are errors.
---@param given table?
---@param defaults table
---@return table
function commands.options(given, defaults)
    local options = {}
    for name, value in pairs(commands.expect(given or {}, "table", "the options")) do
        if defaults[name] == nil then
            local hint = host.hint(tostring(name), defaults) or ""
            error(("unknown option '%s'%s"):format(name, hint), 0)
        end
        options[name] = commands.expect(value, type(defaults[name]), name)
    end
    return setmetatable(options, { __index = defaults })
end

return commands
