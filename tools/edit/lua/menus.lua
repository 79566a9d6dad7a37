-- The menus that every mode has, and the keys of their items.

local commands = require("commands")
local documents = require("documents")
local form = require("form")
local host = require("host")
local input = require("input")
local listener = require("listener")
local literal = require("literal")
local macros = require("macros")
local sandbox = require("sandbox")

local ui = reel.ui

---An item of a menu; an empty one is a dividing line.
---@class edit.action
---@field [1]? string Its label.
---@field [2]? string|function A line of Lua, or a function that asks for more.
---@field key? string Such as "ctrl+s".
---@field repeats? boolean Whether holding the key does it again.

local FILES_SECONDS = 2

local menus = {}

local listing = { time = -math.huge }

---The game's files, as of a moment ago.
---@return string[]
function menus.files()
    if host.clock() > listing.time + FILES_SECONDS then
        listing = { time = host.clock(), paths = host.files() }
    end
    return listing.paths
end

local function call_line(name, ...)
    return literal.call(name, table.pack(...))
end

local function ask_new()
    form.open("New file", { { "path", "level.scene" } }, function(values)
        return commands.call("open", values.path)
    end)
end

local function ask_save_as()
    local fields = { { "path", documents.current().path }, { "overwrite", false } }
    form.open("Save as", fields, function(values)
        return commands.call("save", values)
    end)
end

local function toggle_recording()
    if not macros.recording then
        commands.call("record")
        return
    end
    form.open("Save the macro", { { "name", "" }, { "overwrite", false } }, function(values)
        listing.time = -math.huge
        return commands.call("end_record", values.name, values.overwrite)
    end)
end

local function file_menu()
    local menu = {
        title = "File",
        { "New...", ask_new, key = "ctrl+n" },
        { "Save", "edit.save()", key = "ctrl+s" },
        { "Save as...", ask_save_as, key = "ctrl+shift+s" },
        { "Revert", "edit.revert()" },
        {},
        { "Save and play", "edit.play()", key = "f5" },
        { "Stop", "edit.stop()", key = "shift+f5" },
        { "Quit", "edit.quit()", key = "ctrl+q" },
        {},
    }
    for _, path in ipairs(menus.files()) do
        if documents.mode_for(path) then
            menu[#menu + 1] = { path, call_line("open", path) }
        end
    end
    return menu
end

local function script_action(command)
    local label = command.name:gsub("_", " "):gsub("^%l", string.upper)
    if #command.parameters == 0 then
        return { label, call_line(command.name) }
    end
    local function ask()
        form.open(label, command.parameters, function(values)
            return commands.call(command.name, values)
        end)
    end
    return { label .. "...", ask }
end

local function shortcut_action(label, command)
    local function ask()
        listener.ask_shortcut(command, "")
    end
    return { label, ask }
end

local function script_menu()
    local menu = {
        title = "Scripts",
        {
            macros.recording and "End the macro..." or "Record a macro",
            toggle_recording,
            key = "f9",
        },
        { "Listener", listener.focus, key = "f11" },
        shortcut_action("Bind a key...", "bind"),
        shortcut_action("Make a button...", "button"),
        { "Reload scripts", "edit.reload_scripts()" },
        {},
    }
    for _, command in pairs(commands.all) do
        menu[#menu + 1] = command.parameters and script_action(command)
    end
    menu[#menu + 1] = {}
    for _, name in ipairs(macros.names(menus.files())) do
        menu[#menu + 1] = { name, call_line("macro", name) }
    end
    return menu
end

-- A mode's "Edit" menu follows Undo and Redo.
local function edit_menu()
    local menu = {
        title = "Edit",
        { "Undo", "edit.undo()", key = "ctrl+z", repeats = true },
        { "Redo", "edit.redo()", key = "ctrl+shift+z", repeats = true },
    }
    for _, own in ipairs(documents.current().mode.menus or {}) do
        if own.title == "Edit" then
            table.move(own, 1, #own, #menu + 1, menu)
        end
    end
    return menu
end

---Each menu's title, and a function that lists its items.
---@return { title: string, items: fun(): edit.action[] }[]
function menus.all()
    local all = { { title = "File", items = file_menu }, { title = "Edit", items = edit_menu } }
    for _, own in ipairs(documents.current().mode.menus or {}) do
        local function items()
            return own
        end
        all[#all + 1] = own.title ~= "Edit" and { title = own.title, items = items } or nil
    end
    all[#all + 1] = { title = "Scripts", items = script_menu }
    return all
end

local function act(action)
    if type(action[2]) == "function" then
        action[2]()
    else
        sandbox.enter(action[2])
    end
end

---@param menu { title: string, items: fun(): edit.action[] }
function menus.draw(menu)
    if not ui.menu(menu.title) then
        return
    end
    local chosen
    for _, action in ipairs(menu.items()) do
        if not action[1] then
            ui.heading()
        elseif
            ui.item(action[1], false, (action.key or ""):gsub("%f[%w]%l", string.upper) .. "")
        then
            chosen = action
        end
    end
    ui.pop()
    if chosen then
        act(chosen)
    end
end

---Runs what a key is bound to. The user's bindings hide the menus'.
---@param event edit.event
function menus.key(event)
    local chord = macros.chord(event.name, input.held)
    if macros.keys[chord] then
        return not event.is_repeat and sandbox.enter(macros.keys[chord])
    end
    chord = chord == "ctrl+y" and "ctrl+shift+z" or chord
    for _, menu in ipairs(menus.all()) do
        for _, action in ipairs(menu.items()) do
            if action.key == chord and (action.repeats or not event.is_repeat) then
                return act(action)
            end
        end
    end
end

return menus
