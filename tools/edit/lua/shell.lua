-- One frame of the editor: the top bar, the mode's view and panels, the listener, and then input.

local commands = require("commands")
local documents = require("documents")
local form = require("form")
local history = require("history")
local host = require("host")
local input = require("input")
local listener = require("listener")
local log = require("log")
local macros = require("macros")
local menus = require("menus")
local sandbox = require("sandbox")

local ui = reel.ui

---Where things go, as left, top, width and height.
---@class edit.layout
---@field view reel.vec4 What the panels leave free.
---@field left reel.vec4
---@field right reel.vec4
---@field panel fun(title: string, area: reel.vec4, fill: function) Draws a docked panel.

local BAR_HEIGHT, BUTTONS_HEIGHT, GAP = 44, 26, 4
local MOST_BUTTONS = 16

local shell = {}

local title, is_playing, drawn_version
local game_line = ""

local function panel(name, area, fill, is_bare)
    local def = { position = { area.x, area.y }, width = area.z, height = area.w, fixed = true }
    def.bare = is_bare
    if ui.window(name, def) then
        fill()
        ui.pop()
    end
end

local function arrange()
    local size = reel.draw_size()
    local top = BAR_HEIGHT + (#macros.buttons > 0 and BUTTONS_HEIGHT or 0) + GAP
    local left = math.floor(reel.clamp(size.x * 0.18, 150, 300))
    local right = math.floor(reel.clamp(size.x * 0.24, 220, 400))
    local bottom = math.floor(reel.clamp(size.y * 0.22, 100, 240))
    local middle = size.x - left - right - 2 * GAP
    return {
        panel = panel,
        bar = reel.vec4(0, 0, size.x, top - GAP),
        left = reel.vec4(0, top, left, size.y - top),
        right = reel.vec4(size.x - right, top, right, size.y - top),
        view = reel.vec4(left + GAP, top, middle, size.y - top - bottom),
        listener = reel.vec4(left + GAP, size.y - bottom, middle, bottom),
    }
end

local function draw_buttons()
    local widths, pressed = {}, nil
    for index = 1, math.min(#macros.buttons, MOST_BUTTONS) do
        widths[index] = math.min(30 + 7.5 * (utf8.len(macros.buttons[index].label) or 8), 200)
    end
    ui.row(widths)
    for _, button in ipairs(macros.buttons) do
        pressed = ui.button(button.label) and button.line or pressed
        ui.tip(button.line)
    end
    ui.pop()
    if pressed then
        sandbox.enter(pressed)
    end
end

local function draw_bar()
    local all, widths = menus.all(), {}
    for index, menu in ipairs(all) do
        widths[index] = 16 + 7 * #menu.title
    end
    table.move({ 0, 52 }, 1, 2, #widths + 1, widths)
    ui.row(widths)
    for _, menu in ipairs(all) do
        menus.draw(menu)
    end
    ui.group("tools")
    local toolbar = documents.current().mode.toolbar
    if toolbar then
        toolbar()
    end
    ui.pop()
    if ui.button(is_playing and "Stop" or "Play") then
        commands.call(is_playing and "stop" or "play")
    end
    ui.tip("Saves, and runs the game (F5)")
    ui.pop()
    if #macros.buttons > 0 then
        draw_buttons()
    end
end

local function follow_game()
    local output = host.try("game_output")
    if is_playing ~= (output ~= nil) then
        host.redraw()
    end
    local whole, rest = (game_line .. (output or "\n")):match("^(.*)\n(.*)$")
    if whole and whole ~= "" then
        log.add("output", whole)
    end
    game_line = rest or game_line .. output
    if is_playing and not output then
        log.add("note", "The game has ended")
    end
    is_playing = output ~= nil
end

local function show_title()
    local wanted = documents.title() .. " - Reel"
    if wanted ~= title then
        title = wanted
        host.call("title", title)
    end
end

local function handle(event)
    local mode = documents.current().mode
    if event.kind == "close" then
        commands.settle()
        if not commands.call("quit") then
            host.quit(true)
        end
    elseif event.kind == "files" then
        return mode.files_changed and mode.files_changed()
    elseif event.kind == "key" and event.is_taken then
        listener.key(event.name)
    elseif event.kind == "key" and event.name == "escape" and form.close() then
        return
    elseif not (mode.input and mode.input(event)) and event.kind == "key" then
        menus.key(event)
    end
end

local function draw_recording_sign(view)
    local corner = reel.vec2(view.x, view.y + view.w)
    reel.draw_circle(corner + { 14, -16 }, 6, { color = "#ff5148" })
    reel.draw_text("Recording", corner + { 26, -24 }, { size = 14, outline = 1.5 })
end

local function run_frame()
    local layout = arrange()
    panel("Bar", layout.bar, draw_bar, true)
    panel("Listener", layout.listener, listener.draw, true)
    form.draw()
    documents.current().mode.frame(layout)
    if macros.recording then
        draw_recording_sign(layout.view)
    end
    drawn_version = history.version
    input.each(function(event)
        local is_handled, problem = pcall(handle, event)
        if not is_handled then
            log.add("problem", tostring(problem))
        end
        host.redraw()
    end)
    follow_game()
    if commands.is_idle() and host.option("window") then
        documents.watch()
        show_title()
    end
    if drawn_version ~= history.version then
        host.redraw()
    end
end

-- A frame that fails ends the editor, so what is unsaved is kept first.
local function keep_work(problem)
    pcall(commands.abandon)
    pcall(documents.keep)
    return host.describe_error(problem)
end

function shell.frame()
    if not documents.current() then
        return
    end
    local is_well, problem = xpcall(run_frame, keep_work)
    if not is_well then
        error(problem, 0)
    end
end

return shell
