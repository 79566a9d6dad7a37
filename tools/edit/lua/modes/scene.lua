-- The mode for `.scene` files: its menus and panels.

local browser = require("scene.browser")
local camera = require("scene.camera")
local commands = require("commands")
local documents = require("documents")
local form = require("form")
local history = require("history")
local host = require("host")
local inspector = require("scene.inspector")
local log = require("log")
local outline = require("scene.outline")
local placing = require("scene.placing")
local sculpting = require("scene.sculpting")
local stage = require("scene.stage")
local syntax = require("syntax")
local tools = require("scene.tools")
local tree = require("scene.tree")
local viewport = require("scene.viewport")

require("scene.arrange")
require("scene.prefabs")

local ui = reel.ui

-- Asks for a path and some options, and gives both to a command.
local function ask_path(title, command, options)
    return function()
        local active = tree.selection()[#tree.selection()]
        local stem = active and tree.name(active) or host.stem(documents.current().path)
        local path = options.path:format(host.file_name(stem):lower())
        form.open(title, { { "path", path }, table.unpack(options) }, function(values)
            local rest = {}
            for _, option in ipairs(options) do
                rest[option[1]] = values[option[1]] or nil
            end
            return commands.call(command, values.path, rest)
        end)
    end
end

local function ask_snapping()
    local now = tools.snapping
    local steps =
        { { "move", now.move + 0.0 }, { "turn", now.turn + 0.0 }, { "scale", now.scale + 0.0 } }
    form.open("Snapping steps", steps, function(values)
        return commands.call("snapping", values)
    end)
end

local function snap_to_grid()
    commands.call("snap", tools.snapping.move)
end

local function toggle_flat()
    commands.call("view", { flat = not camera.is_flat })
end

local function toggle_grid()
    commands.call("view", { grid = not tools.shows_grid })
end

local OVERWRITE = { "overwrite", false }
local ask_prefab =
    ask_path("Make a prefab", "make_prefab", { path = "prefabs/%s.scene", OVERWRITE })
local ask_export = ask_path(
    "Export a model",
    "export",
    { path = "export/%s.glb", { "selected", false }, { "centered", false }, OVERWRITE }
)

local edit_menu = {
    title = "Edit",
    {},
    { "Cut", "edit.copy(); edit.delete()", key = "ctrl+x" },
    { "Copy", "edit.copy()", key = "ctrl+c" },
    { "Paste", "edit.paste()", key = "ctrl+v" },
    { "Duplicate", "edit.duplicate()", key = "ctrl+d" },
    { "Delete", "edit.delete()", key = "delete" },
    {},
    { "Select all", "edit.select_all()", key = "ctrl+a" },
    { "Invert selection", "edit.invert()", key = "ctrl+i" },
    {},
    { "Group", "edit.group()", key = "ctrl+g" },
    { "Ungroup", "edit.ungroup()", key = "ctrl+shift+g" },
    { "Out of its parent", "edit.set_parent()" },
    { "Make a prefab...", ask_prefab, key = "ctrl+p" },
    { "Unpack the prefab", "edit.unpack()" },
    { "Export a model...", ask_export },
}

local arrange_menu = {
    title = "Arrange",
    { "Drop", "edit.drop()", key = "end" },
    { "Snap to the grid", snap_to_grid },
}
for _, axis in ipairs { "x", "y", "z" } do
    arrange_menu[#arrange_menu + 1] = {}
    for _, side in ipairs { "min", "center", "max" } do
        local line = ('edit.align("%s", "%s")'):format(axis, side)
        arrange_menu[#arrange_menu + 1] = { ("Align %s %s"):format(axis:upper(), side), line }
    end
    local line = ('edit.distribute("%s")'):format(axis)
    arrange_menu[#arrange_menu + 1] = { "Distribute along " .. axis:upper(), line }
end

local view_menu = {
    title = "View",
    { "Move", 'edit.tool("move")', key = "w" },
    { "Turn", 'edit.tool("turn")', key = "e" },
    { "Scale", 'edit.tool("scale")', key = "r" },
    { "Brush", 'edit.tool("brush")', key = "b" },
    { "Snapping", "edit.snapping()", key = "s" },
    { "Snapping steps...", ask_snapping },
    {},
    { "Frame", "edit.frame()", key = "f" },
    { "Front", "edit.view { yaw = 0, pitch = 0, flat = true }", key = "1" },
    { "Side", "edit.view { yaw = 90, pitch = 0, flat = true }", key = "3" },
    { "Top", "edit.view { yaw = 0, pitch = 90, flat = true }", key = "7" },
    { "Perspective", toggle_flat, key = "5" },
    { "Grid", toggle_grid, key = "g" },
    { "Hide", "edit.hide()", key = "h" },
    { "Reveal all", "edit.reveal()", key = "shift+h" },
    {},
    { "Simulate", "edit.simulate()", key = "f6" },
}

local mode = {
    name = "scene",
    menus = { edit_menu, arrange_menu, view_menu },
    load = tree.load,
    input = viewport.input,
    problems = stage.problems,
    files_changed = stage.clear,
}

function mode.opens(path)
    return host.has_extension(path, ".scene")
end

function mode.blank()
    return "version 1\n"
end

function mode.text(scene)
    return syntax.text(scene.root)
end

function mode.toolbar()
    local labels, chosen = {}, 1
    for index, name in ipairs(tools.NAMES) do
        labels[index], chosen =
            name:gsub("^%l", string.upper), name == tools.current and index or chosen
    end
    local is_roomy = reel.draw_size().x >= 900
    ui.row { is_roomy and 24 or 1, 56 * #labels, 54, 0, 72 }
    ui.label("")
    local picked = ui.tabs(chosen, labels)
    if picked ~= chosen then
        commands.call("tool", tools.NAMES[picked])
    end
    if ui.item("Snap", tools.snapping.on) then
        commands.call("snapping", { on = not tools.snapping.on })
    end
    ui.tip(("Steps of %g m (S). Ctrl swaps it during a drag."):format(tools.snapping.move))
    ui.label(is_roomy and documents.title() or "", { faint = true, align = "center" })
    if ui.item("Simulate", stage.is_simulating) then
        commands.call("simulate")
    end
    ui.tip("Lets bodies fall and collide here, and then returns (F6)")
    ui.pop()
end

local framed, simulated_version, view_problem

local function update_view(layout)
    camera.view = layout.view
    if tools.wants_framing or framed ~= documents.current() and not tools.is_view_set then
        tools.frame()
    end
    framed, tools.wants_framing, tools.is_view_set = documents.current(), false, false
    if stage.is_simulating and (simulated_version or history.version) ~= history.version then
        stage.simulate(false)
    end
    simulated_version = stage.is_simulating and history.version or nil
end

local function draw_view()
    camera.update()
    viewport.draw()
end

function mode.frame(layout)
    local left, count = layout.left, #tree.selection()
    local half = math.floor(left.w / 2)
    local title = count == 0 and "Scene" or count == 1 and "Entity" or count .. " entities"
    local brush = tools.current == "brush"
    layout.panel(
        brush and "Brush" or title,
        layout.right,
        brush and sculpting.panel or inspector.draw
    )
    layout.panel("Entities", left:with { w = half - 4 }, outline.draw)
    layout.panel("Assets", left:with { y = left.y + half, w = left.w - half }, browser.draw)
    update_view(layout)
    stage.actors()
    -- Numbers that are too large to draw must not end the editor in which they can be mended.
    local is_drawn, problem = pcall(draw_view)
    if not is_drawn and problem ~= view_problem then
        log.add("problem", "The view cannot be drawn: " .. problem)
    end
    view_problem = problem
end

function mode.stop()
    stage.simulate(false)
end

function mode.leave()
    placing.stop()
    stage.simulate(false)
    stage.clear()
end

return mode
