-- The mode for isometric `.map` files: its menus and panels.

local commands = require("commands")
local documents = require("documents")
local form = require("form")
local host = require("host")
local map = require("iso.map")
local view = require("iso.view")

local ui = reel.ui

local BLANK_SIZE = 12
local NEW_SURFACE = { name = "ice", grip = 0.2, tag = 0, solid = false, color = { 0.6, 0.8, 0.9 } }
local HELP = {
    "Drag to select; Shift adds.",
    "Ctrl+click selects alike.",
    "Right drag pans; wheel zooms.",
    "Red tiles are hidden ground.",
}

-- What the panels place next.
local next_up = { height = 2, kind = "gem", value = 0 }

local function first_selected()
    return documents.current().content.selection:find("1")
end

local function place_tiles()
    commands.call("place_tiles", { next_up.height })
end

local function place_object()
    local width, index = map.facts().width, (first_selected() or 1) - 1
    local x, z = index % width + 0.5, math.floor(index / width) + 0.5
    commands.call("add_object", next_up.kind, x, z, next_up.value)
end

local function move_pointed_corner(amount)
    return function()
        commands.call("raise_corner", map.CORNERS[view.hover and view.hover.corner or 1], amount)
    end
end

local function ask_surface(surface)
    local fields = {
        { "name", surface.name },
        { "grip", surface.grip + 0.0 },
        { "tag", surface.tag },
        { "solid", surface.solid },
        { "color", surface.color },
    }
    form.open("Surface", fields, function(values)
        local def =
            { grip = values.grip, tag = values.tag, solid = values.solid, color = values.color }
        return commands.call("define_surface", values.name, def)
    end)
end

local function ask_size()
    local facts = map.facts()
    form.open("Map size", { { "width", facts.width }, { "depth", facts.depth } }, function(values)
        return commands.call("resize_map", values.width, values.depth)
    end)
end

local function ask_layer(name, path)
    local usual = ("%s-%s.png"):format(host.stem(documents.current().path), name)
    form.open(
        "The " .. name .. " layer",
        { { "path", path ~= "" and path or usual } },
        function(values)
            view.shows_paint = true
            return commands.call("set_layer", name, values.path)
        end
    )
end

local function toggle_paint()
    view.shows_paint = not view.shows_paint
end

local mode = {
    name = "map",
    load = map.load,
    input = view.input,
    menus = {
        {
            title = "Edit",
            {},
            { "Select all", "edit.select_tiles(0, 0, 255, 255)", key = "ctrl+a" },
            { "Place tiles", place_tiles, key = "t" },
            { "Make a pit", "edit.clear_tiles()", key = "delete" },
            { "Place the object", place_object, key = "o" },
            { "Remove objects", "edit.remove_objects()", key = "shift+o" },
            { "Size...", ask_size },
        },
        {
            title = "Ground",
            { "Raise tiles", "edit.raise_tiles(1)", key = "r", repeats = true },
            { "Lower tiles", "edit.raise_tiles(-1)", key = "shift+r", repeats = true },
            { "Raise a hill", "edit.raise_hill(1)", key = "h" },
            { "Sink a hollow", "edit.raise_hill(-1)", key = "shift+h" },
            { "Raise the pointed corner", move_pointed_corner(1), key = "c" },
            { "Lower the pointed corner", move_pointed_corner(-1), key = "shift+c" },
        },
        {
            title = "View",
            { "Frame", view.frame_all, key = "f" },
            { "Painted layers", toggle_paint, key = "p" },
        },
    },
}

function mode.opens(path)
    return host.has_extension(path, ".map")
end

function mode.blank()
    local row = ('row "%s"\n'):format(("2 "):rep(BLANK_SIZE))
    return ("size %d %d\n"):format(BLANK_SIZE, BLANK_SIZE) .. row:rep(BLANK_SIZE)
end

function mode.text(content)
    return content.text
end

function mode.problems()
    local is_good, problem = pcall(map.ask, "check")
    return is_good and {} or { problem }
end

-- A label, and buttons that give a command -1 or 1 after its other arguments.
local function stepper(label, command, corner)
    ui.group(corner or command)
    ui.row { 0, 34, 34 }
    ui.label(label)
    for _, amount in ipairs { -1, 1 } do
        if ui.button(amount < 0 and "-" or "+") then
            commands.call(command, table.unpack(corner and { corner, amount } or { amount }))
        end
    end
    ui.pop()
    ui.pop()
end

local function draw_ground()
    local selected = first_selected()
    local tile = selected and map.facts().tiles[selected]
    stepper("Step", "raise_tiles")
    stepper("Hill", "raise_hill")
    for index, corner in ipairs(map.CORNERS) do
        stepper(
            corner:gsub("^%l", string.upper) .. (tile and ": " .. tile[index] or ""),
            "raise_corner",
            corner
        )
    end
    next_up.height = ui.integer("height", next_up.height, 0, 255)
    if ui.button("Place tiles") then
        place_tiles()
    end
    ui.heading("Surfaces")
    for index, surface in ipairs(map.facts().surfaces) do
        ui.group(surface.name)
        ui.row { 0, 44 }
        if ui.item(surface.name, tile and tile[5] == index or false) then
            commands.call("set_surface", surface.name)
        end
        if ui.button("Edit") then
            ask_surface(surface)
        end
        ui.pop()
        ui.pop()
    end
    if ui.button("New surface...") then
        ask_surface(NEW_SURFACE)
    end
end

local function draw_contents()
    local facts = map.facts()
    ui.heading("Objects")
    next_up.kind = ui.text("kind", next_up.kind)
    next_up.value = ui.integer("value", next_up.value, -9999, 9999)
    if ui.button("Place the object") then
        place_object()
    end
    ui.heading(("Art, %d x %d"):format(facts.image_size:unpack()))
    if ui.button("Export the template") then
        commands.call("export_map")
    end
    for index, name in ipairs(map.LAYERS) do
        if
            ui.item(
                name .. ": " .. (facts.layers[index] ~= "" and facts.layers[index] or "none"),
                false
            )
        then
            ask_layer(name, facts.layers[index])
        end
    end
    if ui.button("Check the layers") then
        commands.call("check_layers")
    end
    view.shows_paint = ui.toggle("show them", view.shows_paint)
    ui.heading(view.hover and ("Tile %d, %d"):format(view.hover.x, view.hover.z) or "")
    for _, line in ipairs(HELP) do
        ui.label(line, { faint = true })
    end
end

function mode.frame(layout)
    layout.panel("Ground", layout.left, draw_ground)
    layout.panel("Contents", layout.right, draw_contents)
    view.draw(layout.view)
end

return mode
