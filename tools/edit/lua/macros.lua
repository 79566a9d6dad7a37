-- Macros, and the keys and buttons that run lines of Lua. Both are files of the game's `editor`
-- folder, so a team shares them.

local commands = require("commands")
local host = require("host")
local log = require("log")
local sandbox = require("sandbox")
local syntax = require("syntax")

local SHORTCUTS = "editor/shortcuts.reel"
local FOLDER = "editor/macros/"
local MODIFIERS = { "ctrl", "alt", "shift" }
local NAMED_KEYS = [[ space enter escape tab backspace left right up down insert delete home end
page_up page_down minus equals left_bracket right_bracket backslash semicolon apostrophe grave
comma period slash ]]

local macros = {
    ---Lines of Lua by keys such as "ctrl+r".
    ---@type table<string, string>
    keys = {},
    ---@type { label: string, line: string }[]
    buttons = {},
    ---@type { line: string, step: edit.step? }[]?
    recording = nil,
}

---A key with its modifiers, in the one order that shortcuts are known by.
---@param key string
---@param held table<string, boolean>
---@return string
function macros.chord(key, held)
    local prefix = ""
    for _, modifier in ipairs(MODIFIERS) do
        prefix = prefix .. (held[modifier] and modifier .. "+" or "")
    end
    return prefix .. key
end

local function read_chord(text)
    local held, key = {}, commands.expect(text, "string", "the key"):lower():gsub("%s", "")
    for _ = 1, #MODIFIERS do
        for _, modifier in ipairs(MODIFIERS) do
            if key:sub(1, #modifier + 1) == modifier .. "+" then
                held[modifier], key = true, key:sub(#modifier + 2)
            end
        end
    end
    local is_named = key:find("^[%w_]+$") and NAMED_KEYS:find("%s" .. key .. "%s")
    if not (is_named or key:find("^%w$") or key:find("^f1?%d$") or key:find("^keypad_%w+$")) then
        error(("'%s' is not a key such as k, f7 or ctrl+shift+r"):format(text), 0)
    end
    return macros.chord(key, held)
end

local function read_shortcuts()
    local text = host.exists(SHORTCUTS) and host.read_text(SHORTCUTS) or "version 1\n"
    local root = syntax.parse(text, SHORTCUTS)
    local keys, buttons = {}, {}
    for _, entry in ipairs(root.children) do
        local first, second = entry.values[1], entry.values[2]
        if entry.name == "key" and second then
            keys[read_chord(first.text)] = second.text
        elseif entry.name == "button" and second then
            buttons[#buttons + 1] = { label = first.text, line = second.text }
        elseif entry.name ~= "version" or not first or first.text ~= "1" then
            error(("%s: cannot use '%s'"):format(SHORTCUTS, entry.head), 0)
        end
    end
    macros.keys, macros.buttons = keys, buttons
    return root
end

function macros.load_shortcuts()
    local is_read, problem = pcall(read_shortcuts)
    if not is_read then
        log.add("problem", tostring(problem))
    end
end

-- The file is no part of the document, so this is not a change to undo.
local function store_shortcut(kind, name, line)
    local stored = line and syntax.head(kind, { syntax.text_value(name), syntax.text_value(line) })
    if line then
        sandbox.compile(line, "the line")
    end
    local root, parts = read_shortcuts(), {}
    for _, entry in ipairs(root.children) do
        local own = entry.name == kind and entry.values[1].text
        if own ~= name and not (own and kind == "key" and read_chord(own) == name) then
            parts[#parts + 1] = syntax.text(entry)
        end
    end
    parts[#parts + 1] = stored and "\n" .. stored or ""
    host.write(SHORTCUTS, (table.concat(parts) .. (root.tail:gsub("^$", "\n"))):sub(2))
    read_shortcuts()
end

local function macro_path(name)
    if commands.expect(name, "string", "the name") == "" then
        error("a macro needs a name", 0)
    end
    return FOLDER .. host.file_name(name) .. ".lua"
end

---The names of the macros among a game's files.
---@param files string[]
---@return string[]
function macros.names(files)
    local names = {}
    for _, path in ipairs(files) do
        local stem = path:match("^" .. FOLDER .. "([^/]+)%.lua$")
        names[#names + 1] = stem
            and stem:gsub("%%(%x%x)", function(code)
                return string.char(tonumber(code, 16))
            end)
    end
    return names
end

local function define(name, doc, run)
    commands.define { name = name, kind = "view", doc = doc, run = run }
end

define("record", "edit.record(): starts to record a macro", function()
    local recording = {}
    macros.recording = recording
    function commands.recorder(line, step)
        recording[#recording + 1] = { line = line, step = step }
    end
end)

define("end_record", "edit.end_record(name, overwrite): saves it; or drops it", function(name, over)
    local lines = { "-- A macro of Reel's editor, version 1." }
    for _, item in ipairs(macros.recording or error("nothing is being recorded", 0)) do
        lines[#lines + 1] = not (item.step and item.step.is_undone) and item.line or nil
    end
    if name then
        local path = macro_path(name)
        if host.exists(path) and not over then
            error(path .. ": exists; choose another name, or overwrite it", 0)
        end
        host.write(path, table.concat(lines, "\n") .. "\n")
        log.add("note", ("%s: %d commands"):format(path, #lines - 1))
    end
    macros.recording, commands.recorder = nil, nil
end)

local function run_file(path)
    return sandbox.run(sandbox.compile(host.read_text(path), path))
end

define("macro", "edit.macro(name): runs a recorded macro", function(name)
    run_file(macro_path(name))
end)

define("run", "edit.run(path): runs a Lua file of the game's folder", function(path)
    return run_file(commands.expect(path, "string", "the path"))
end)

define("bind", "edit.bind(key, line): a key runs a line of Lua; or no longer", function(key, line)
    store_shortcut("key", read_chord(key), line)
end)

define("button", "edit.button(label, line): the same for a button", function(label, line)
    store_shortcut("button", commands.expect(label, "string", "the label"), line)
end)

define("reload_scripts", "edit.reload_scripts(): reads the `editor` folder again", function()
    sandbox.load_scripts()
    macros.load_shortcuts()
end)

return macros
