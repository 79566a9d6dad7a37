-- The brush that sculpts and paints terrain, and its command.

local camera = require("scene.camera")
local commands = require("commands")
local edits = require("scene.edits")
local fields = require("scene.fields")
local host = require("host")
local input = require("input")
local places = require("scene.places")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local strokes = require("scene.strokes")
local syntax = require("syntax")
local tree = require("scene.tree")
local values = require("scene.values")

local ui = reel.ui

local MODES = { "raise", "lower", "smooth", "flatten", "paint", "erase" }
local DEFAULTS = {
    mode = "raise",
    radius = 8,
    amount = 1,
    hardness = 0,
    layer = "",
    height = 0,
    points = {},
}
local USUAL_LAYERS = { "grass", "sand", "rock", "snow" }
-- Dabs stand this share of the radius apart, and at full strength raise the ground by this share.
local DAB_SPACING, RISE = 0.3, 0.12
local RING_STEPS, MOST_DABS_A_MOVE = 40, 64

local sculpting = {
    hint = "Drag to sculpt or paint.   Shift: smooth   Ctrl: lower or erase   [ ]: size",
}

local settings = { mode = "raise", radius = 8, strength = 0.5, hardness = 0.2, layer = 1 }

local function terrains()
    local found = {}
    for _, actor in ipairs(stage.actors()) do
        found[#found + 1] = actor.is_terrain and actor.node or nil
    end
    return found
end

-- The selected terrain, or else the first.
local function active_terrain()
    local all = terrains()
    for _, node in ipairs(all) do
        if tree.is_selected(node) then
            return node
        end
    end
    return all[1]
end

local function dab_text(options, position)
    local parts = {}
    local function say(name, value)
        parts[#parts + 1] = syntax.head(name, fields.values(value, strokes.field.items[name]))
    end
    say("mode", options.mode)
    say("position", position)
    say("radius", options.radius)
    if options.hardness ~= 0 then
        say("hardness", options.hardness)
    end
    say("amount", options.amount)
    if options.mode == "paint" then
        say("layer", options.layer)
    end
    return ("strokes { %s }\n"):format(table.concat(parts, "; "))
end

local BRUSH_DOC = "edit.brush { mode, points, radius, amount, hardness, layer, height, terrain }: "
    .. "dabs a terrain at each { x, z }"

edits.define(BRUSH_DOC, function(given)
    local reference = commands.expect(given, "table", "its argument").terrain
    given.terrain = nil
    local options = commands.options(given, DEFAULTS)
    local node = reference and tree.find(reference) or active_terrain()
    if not node or not stage.actor(node).is_terrain then
        error("there is no terrain to brush", 0)
    end
    local origin, lines = places.world(node).position, {}
    for index, point in ipairs(options.points) do
        point = reel.vec2(point)
        local height = options.mode == "flatten" and options.height or origin.y
        lines[index] =
            dab_text(options, places.rounded(reel.vec3(point.x, height, point.y) - origin, 0.01))
    end
    local text = table.concat(lines)
    local _, problem = host.try("check", "entity", "terrain {\n" .. text .. "}")
    if problem then
        error(problem:gsub("^:%d+:%d+: ", ""), 0)
    end
    local block = values.own_block(node, "terrain")
    syntax.open_block(block)
    for _, entry in ipairs(syntax.parse(text, "the strokes").children) do
        syntax.insert(block, #block.children + 1, tree.copy(entry))
    end
    tree.touch(node)
    edits.require_sound(node)
end)

local function layer_names(node)
    local terrain = values.get(node, "terrain") or {}
    if terrain.file then
        local is_read, root = pcall(function()
            return syntax.parse(host.read_text(terrain.file), terrain.file)
        end)
        terrain = is_read and fields.read(root, fields.entity.items.terrain) or {}
    end
    local names = {}
    for _, layer in ipairs(terrain.layers or {}) do
        names[#names + 1] = layer.name
    end
    return #names > 0 and names or USUAL_LAYERS
end

local function layers_of(node)
    local actor = stage.actor(node)
    actor.layer_names = actor.layer_names or layer_names(node)
    return actor.layer_names
end

local function ground_under(pointer, only)
    local origin, direction = camera.ray(pointer)
    return shapes.cast(origin, direction, function(node)
        return node ~= only
    end)
end

-- The arguments of the command for a drag that starts at a hit, with the keys that are held.
local function start_stroke(hit)
    local mode = input.held.shift and "smooth" or settings.mode
    local opposites = { raise = "lower", lower = "raise", paint = "erase", erase = "paint" }
    mode = input.held.ctrl and opposites[mode] or mode
    local rise = (mode == "raise" and 1 or mode == "lower" and -1 or 0) * settings.radius * RISE
    local layers = layers_of(hit.node)
    return {
        terrain = #terrains() > 1 and tree.handle(hit.node) or nil,
        mode = mode == "lower" and "raise" or mode,
        radius = settings.radius,
        hardness = settings.hardness,
        amount = places.round(settings.strength * (rise ~= 0 and rise or 1), 0.001),
        layer = mode == "paint" and (layers[settings.layer] or layers[1]) or nil,
        height = mode == "flatten" and places.round(hit.point.y, 0.01) or nil,
        points = {},
    }
end

---@param pointer reel.vec2
---@return edit.drag?
function sculpting.grab(pointer)
    local first = ground_under(pointer, active_terrain())
    if not first then
        return nil
    end
    local stroke, last = start_stroke(first), reel.vec2(first.point.x, first.point.z)
    local spacing = stroke.radius * DAB_SPACING
    local function dab()
        table.insert(stroke.points, { places.round(last.x, 0.01), places.round(last.y, 0.01) })
    end
    dab()
    commands.try("brush", stroke)
    local drag = { finish = commands.settle, cancel = commands.abandon }
    function drag.move(to)
        local hit = ground_under(to, first.node)
        local goal = hit and reel.vec2(hit.point.x, hit.point.z) or last
        local count = math.min(math.floor(last:distance(goal) / spacing), MOST_DABS_A_MOVE)
        for _ = 1, count do
            last = last + (goal - last):normalized() * spacing
            dab()
        end
        if count > 0 then
            commands.try("brush", stroke)
        end
    end
    return drag
end

local function draw_ring(entity, center, radius, color)
    local before
    for step = 0, RING_STEPS do
        local spoke = reel.vec2(radius, 0):rotated(2 * math.pi * step / RING_STEPS)
        local x, z = center.x + spoke.x, center.z + spoke.y
        local point = reel.vec3(x, entity:height_at(x, z), z)
        if before then
            camera.draw_line(before, point, { color = color, thickness = 2 })
        end
        before = point
    end
end

---@param pointer? reel.vec2
function sculpting.draw(pointer)
    local hit = pointer and ground_under(pointer, active_terrain())
    if hit then
        local entity = stage.actor(hit.node).entity
        draw_ring(entity, hit.point, settings.radius, "#ffc242")
        draw_ring(
            entity,
            hit.point,
            settings.radius * math.max(settings.hardness, 0.03),
            "#ffffff90"
        )
    end
end

function sculpting.add_terrain()
    local terrain = { size = { 256, 256 }, spacing = 1, height = 24, hill_size = 64 }
    if commands.call("add", { terrain = terrain }) then
        commands.call("frame")
    end
end

---@param key string
function sculpting.key(key)
    local factor = key == "left_bracket" and 0.8 or key == "right_bracket" and 1.25 or 1
    settings.radius = reel.clamp(places.round(settings.radius * factor, 0.1), 0.5, 64)
end

function sculpting.panel()
    local node = active_terrain()
    if not node then
        ui.label("The scene has no terrain.", { faint = true })
        return ui.button("Add a terrain") and sculpting.add_terrain()
    end
    ui.row { 0, 0, 0 }
    for _, mode in ipairs(MODES) do
        if ui.item(mode:gsub("^%l", string.upper), settings.mode == mode) then
            settings.mode = mode
        end
    end
    ui.pop()
    settings.radius = ui.slider("radius", settings.radius, 0.5, 64, 0.1)
    settings.strength = ui.slider("strength", settings.strength, 0.01, 1, 0.01)
    settings.hardness = ui.slider("hardness", settings.hardness, 0, 1, 0.01)
    ui.heading("Layers")
    for index, name in ipairs(layers_of(node)) do
        if ui.item(name, settings.mode == "paint" and settings.layer == index) then
            settings.mode, settings.layer = "paint", index
        end
    end
    ui.heading()
    ui.value("terrain", tree.name(node))
    ui.value("dabs", tostring(#stage.actor(node).strokes))
end

return sculpting
