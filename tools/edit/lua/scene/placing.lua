-- Placing an asset: it follows the pointer over the scene until a click adds it.

local camera = require("scene.camera")
local commands = require("commands")
local input = require("input")
local log = require("log")
local places = require("scene.places")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local tools = require("scene.tools")

local UP = places.AXES[2]
local LIGHT_HEIGHT = 2

local placing = {}

-- The fields to add, the entity that shows them, and how far its origin is above its foot.
local held

---@return boolean was_placing
function placing.stop()
    local was_placing = held ~= nil
    if held and held.ghost:exists() then
        held.ghost:remove()
    end
    held = nil
    return was_placing
end

local function lowest(entity, low)
    local box = #entity:nodes() > 0 and entity:mesh_bounds()
    low = box and math.min(low, box.min.y) or low
    for _, child in ipairs(entity:children()) do
        low = lowest(child, low)
    end
    return low
end

---@param label string
---@param def table The argument of `edit.add`, without a position.
function placing.start(label, def)
    placing.stop()
    local is_spawned, ghost =
        pcall(def.prefab and reel.spawn_scene or reel.spawn, def.prefab or def)
    if not is_spawned then
        return log.add("problem", (tostring(ghost):gsub("^%(editor%).-: reel%.[%w_]+: ", "")))
    end
    ghost.position = reel.vec3()
    local lift = def.light and LIGHT_HEIGHT or def.size and def.size[2] / 2 or -lowest(ghost, 0)
    held = { label = label, def = def, ghost = ghost, lift = def.model and 0 or lift }
end

---The label of what is being placed.
---@return string?
function placing.label()
    return held and held.label
end

---@return string?
function placing.hint()
    return held and "Click to place it; with Shift, again and again. Escape stops."
end

local function position_at(pointer)
    local origin, direction = camera.ray(pointer)
    local hit = shapes.cast(origin, direction, stage.is_hidden)
    local point = hit and hit.point
        or camera.on_plane(pointer, reel.vec3(), UP)
        or camera.on_plane(pointer, camera.target, camera.forward())
        or camera.target
    local snapped = reel.vec3(places.rounded(point, tools.step("move"))):with { y = point.y }
    local below = hit and shapes.cast(snapped + UP * tools.step("move"), -UP, stage.is_hidden)
    if below and math.abs(below.point.y - point.y) <= tools.step("move") then
        snapped = below.point
    end
    return places.rounded(snapped + UP * held.lift, 0.001)
end

---@param pointer? reel.vec2 Nil while it is not in the view.
function placing.follow(pointer)
    if held and not held.ghost:exists() then
        placing.start(held.label, held.def)
    end
    if held and pointer ~= held.pointer then
        held.ghost:teleport(pointer and position_at(pointer) or held.ghost.position)
    end
    if held then
        held.pointer, held.ghost.visible = pointer, pointer ~= nil
    end
end

---@param pointer reel.vec2
---@return boolean was_placing
function placing.click(pointer)
    if not held then
        return false
    end
    local def = { position = position_at(pointer) }
    for name, value in pairs(held.def) do
        def[name] = value
    end
    commands.call("add", def)
    if not input.held.shift then
        placing.stop()
    end
    return true
end

return placing
