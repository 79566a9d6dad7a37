-- The listener: every command as it ran, and a line in which to change one and run it again.

local commands = require("commands")
local form = require("form")
local log = require("log")
local sandbox = require("sandbox")

local ui = reel.ui

local COLORS = { command = "#edf0f5", output = "#9fd3a8", note = "#a3adbf", problem = "#ff7a70" }
local LONGEST_SHOWN = 400
local LINE_ROOM = 30

local listener = {}

local line, has_focus, wants_focus = "", false, false
-- The line of the log that the arrows have reached, and the one that a menu is about.
local recalled, pointed_at

function listener.focus()
    wants_focus = true
end

---The up and down arrows walk through earlier commands.
---@param key string
function listener.key(key)
    local step = key == "up" and -1 or key == "down" and 1
    if not has_focus or not step then
        return
    end
    local index = (recalled or #log.lines + 1) + step
    while log.lines[index] and log.lines[index].kind ~= "command" do
        index = index + step
    end
    if log.lines[index] then
        recalled, line = index, log.lines[index].text
    elseif step == 1 then
        recalled, line = nil, ""
    end
end

---Asks which key, or what button, should run a line.
---@param command "bind"|"button"
---@param text string
function listener.ask_shortcut(command, text)
    local name = command == "bind" and "key" or "label"
    local fields = { { name, "", doc = "A key is written as ctrl+shift+r" }, { "line", text } }
    form.open(command == "bind" and "Bind to a key" or "Make a button", fields, function(values)
        return commands.call(command, values[name], values.line ~= "" and values.line or nil)
    end)
end

local function draw_row(shown)
    local state = ui.area("line", 22)
    local is_live = shown.kind == "command" and state.hovered
    if is_live then
        reel.draw_rect({ 0, 0 }, { state.rect.z, 22 }, { color = "#ffffff1a", radius = 4 })
    end
    local text = shown.text:sub(1, LONGEST_SHOWN)
    local style = { size = 12, font = "mono", color = COLORS[shown.kind], verbatim = true }
    reel.draw_text(text, { 4, 4 }, style)
    ui.pop()
    ui.tip(#text * 7.3 > state.rect.z and text or "")
    if is_live and state.clicked then
        line, wants_focus = shown.text, true
    end
    return is_live and state.right_clicked
end

local function draw_menu(opens)
    if not ui.popup("line", opens) then
        return
    end
    if ui.item("Run again") then
        sandbox.enter(pointed_at)
    end
    if ui.item("Make a button") then
        listener.ask_shortcut("button", pointed_at)
    end
    if ui.item("Bind to a key") then
        listener.ask_shortcut("bind", pointed_at)
    end
    ui.pop()
end

function listener.draw()
    local opens_menu = false
    ui.scroll("log", { height = -LINE_ROOM, follows_end = true })
    local rows = ui.rows(#log.lines)
    for index = rows.first, rows.last do
        if draw_row(log.lines[index]) then
            opens_menu, pointed_at = true, log.lines[index].text
        end
    end
    ui.pop()
    ui.pop()
    draw_menu(opens_menu)
    line = ui.text("", line, { hint = "Lua (F11). Try edit.help()", keeps_focus = wants_focus })
    local state = ui.last()
    has_focus = state.focused
    wants_focus = wants_focus and not has_focus
    if state.submitted and line:find("%S") then
        local entered = line
        line, recalled, wants_focus = "", nil, true
        sandbox.enter(entered, true)
    end
end

return listener
