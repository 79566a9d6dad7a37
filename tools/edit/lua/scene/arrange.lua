-- The commands that move, turn, scale and line up the selection.

local commands = require("commands")
local edits = require("scene.edits")
local literal = require("literal")
local places = require("scene.places")
local shapes = require("scene.shapes")
local tree = require("scene.tree")

local AXIS_NUMBERS = { x = 1, y = 2, z = 3 }
local SIDES = { min = 0, center = 0.5, max = 1 }
local DOWN = reel.vec3(0, -1, 0)

local define = edits.define

local function tops()
    return tree.require_some(tree.selected_tops())
end

local function vector(value, what)
    local is_vector, result = pcall(reel.vec3, value)
    if not is_vector or value == nil or result * 0 ~= reel.vec3() then
        error(("%s must be three numbers, not %s"):format(what, literal.write(value)), 0)
    end
    return result
end

local function named_axis(name)
    return places.AXES[AXIS_NUMBERS[name or false]] or error('the axis must be "x", "y" or "z"', 0)
end

define("edit.move { x, y, z }: moves the selection by an offset in the world", function(offset)
    for _, node in ipairs(tops()) do
        places.move(node, vector(offset, "the offset"))
    end
end)

define(
    "edit.turn(degrees, axis, pivot): turns it; about Y and its middle",
    function(angle, axis, at)
        axis = type(axis) == "table" and vector(axis, "the axis") or named_axis(axis or "y")
        local turn =
            reel.quat_axis_angle(axis, math.rad(commands.expect(angle, "number", "the angle")))
        local pivot = at and vector(at, "the pivot") or places.pivot(tops())
        for _, node in ipairs(tops()) do
            local place = places.world(node)
            local position = pivot + turn * (place.position - pivot)
            places.put(node, { position = position, rotation = turn * place.rotation })
        end
    end
)

define("edit.scale(factors): scales it by one number, or along its own axes", function(factors)
    local nodes = tops()
    factors = vector(factors, "the scale")
    local pivot, axes = places.pivot(nodes), places.world(nodes[#nodes]).rotation
    for _, node in ipairs(nodes) do
        local place = places.world(node)
        local offset = axes * (axes:inverse() * (place.position - pivot) * factors)
        places.put(node, { position = pivot + offset, scale = place.scale * factors })
    end
end)

define("edit.snap(step): puts each origin on a grid of the world", function(step)
    if commands.expect(step, "number", "the step") <= 0 then
        error("the step must be above 0", 0)
    end
    for _, node in ipairs(tops()) do
        local position = reel.vec3(places.rounded(places.world(node).position, step))
        places.put(node, { position = position })
    end
end)

local function side_of(nodes, axis, share)
    local box = shapes.box(nodes)
    return box.min:lerp(box.max, share):dot(axis)
end

define('edit.align(axis, side): lines up "min", "center" or "max" sides', function(name, side)
    local axis, share = named_axis(name), SIDES[side or "center"]
    if not share then
        error('the side must be "min", "center" or "max"', 0)
    end
    local goal = side_of(tops(), axis, share)
    for _, node in ipairs(tops()) do
        places.move(node, axis * (goal - side_of({ node }, axis, share)))
    end
end)

define("edit.distribute(axis): spaces the middles evenly between the outer two", function(name)
    local axis, items = named_axis(name), {}
    for index, node in ipairs(tops()) do
        items[index] = { node = node, at = side_of({ node }, axis, 0.5) }
    end
    table.sort(items, function(one, other)
        return one.at < other.at
    end)
    for index = 2, #items - 1 do
        local goal = reel.lerp(items[1].at, items[#items].at, (index - 1) / (#items - 1))
        places.move(items[index].node, axis * (goal - items[index].at))
    end
end)

local function is_moving(node)
    return node ~= nil and (tree.is_selected(node) or is_moving(tree.parent(node)))
end

define("edit.drop(): stands the selection on what is below it, or on the grid", function()
    for _, node in ipairs(tops()) do
        local box = shapes.box { node }
        local from = box.min:lerp(box.max, 0.5):with { y = box.max.y + 0.001 }
        local hit = shapes.cast(from, DOWN, is_moving)
        places.move(node, reel.vec3(0, (hit and hit.point.y or 0) - box.min.y, 0))
    end
end)
