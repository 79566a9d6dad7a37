-- The room that entities take, and what rays meet.

local stage = require("scene.stage")
local tree = require("scene.tree")
local values = require("scene.values")

---@class edit.box
---@field min reel.vec3
---@field max reel.vec3

---@class edit.hit
---@field node edit.entry
---@field point reel.vec3
---@field normal reel.vec3
---@field distance number

-- How much of an endless terrain counts, and the physics layer by which rays find terrain alone.
local TERRAIN_SIZE, TERRAIN_LAYER, TERRAIN_REACH = { 256, 256 }, 0x80000000, 20000

local shapes = {}

---The box that holds another and a point.
---@param box? edit.box
---@param point reel.vec3
---@return edit.box
function shapes.grow(box, point)
    local low, high = box and box.min or point, box and box.max or point
    local min, max = math.min, math.max
    return {
        min = reel.vec3(min(low.x, point.x), min(low.y, point.y), min(low.z, point.z)),
        max = reel.vec3(max(high.x, point.x), max(high.y, point.y), max(high.z, point.z)),
    }
end

---The corners of a box. Those whose numbers, from 0, differ in one bit share an edge.
---@param box edit.box
---@return reel.vec3[]
function shapes.corners(box)
    local corners = {}
    for z = 0, 1 do
        for y = 0, 1 do
            for x = 0, 1 do
                corners[#corners + 1] = box.min + (box.max - box.min) * reel.vec3(x, y, z)
            end
        end
    end
    return corners
end

local function join(box, other)
    return other and shapes.grow(shapes.grow(box, other.min), other.max) or box
end

local function terrain_box(actor)
    local size, box = reel.vec2(values.get(actor.node, "terrain.size")), nil
    size = size.x > 0 and size or reel.vec2(TERRAIN_SIZE)
    local origin = actor.entity:world_position()
    for row = -0.5, 0.5, 0.125 do
        for column = -0.5, 0.5, 0.125 do
            local x, z = origin.x + column * size.x, origin.z + row * size.y
            box = shapes.grow(box, reel.vec3(x, actor.entity:height_at(x, z), z))
        end
    end
    return box
end

---The box in the world around one actor; nil if it has no extent.
---@param actor edit.actor
---@return edit.box?
function shapes.own_box(actor)
    local box
    for _, part in ipairs(actor.parts) do
        box = join(box, part:exists() and part:mesh_bounds())
    end
    if actor.box then
        for _, corner in ipairs(shapes.corners { min = actor.box * -0.5, max = actor.box * 0.5 }) do
            box = shapes.grow(box, actor.entity:to_world(corner))
        end
    end
    return join(box, actor.is_terrain and terrain_box(actor))
end

---The box around entities and all below them. What has no extent counts as its origin.
---@param nodes edit.entry[]
---@return edit.box
function shapes.box(nodes)
    local whole
    for _, node in ipairs(nodes) do
        local box
        for _, each in ipairs(tree.all(node, { node })) do
            box = join(box, shapes.own_box(stage.actor(each)))
        end
        whole = join(whole, box or shapes.grow(nil, stage.actor(node).entity:world_position()))
    end
    return whole or shapes.grow(nil, reel.vec3())
end

local function meet_box(actor, origin, direction)
    local entity = actor.entity
    local back, center = entity:world_rotation():inverse(), entity:world_position()
    local half = { (back * (entity:to_world(actor.box * 0.5) - center)):unpack() }
    local from, along = { (back * (origin - center)):unpack() }, { (back * direction):unpack() }
    local enter, leave = -math.huge, math.huge
    for axis = 1, 3 do
        local speed = along[axis] ~= 0 and along[axis] or 1e-12
        local one, other = (-half[axis] - from[axis]) / speed, (half[axis] - from[axis]) / speed
        enter, leave = math.max(enter, math.min(one, other)), math.min(leave, math.max(one, other))
    end
    if enter > 0 and enter <= leave then
        return { point = origin + direction * enter, normal = -direction, distance = enter }
    end
end

local function meet_terrain(entity, origin, direction)
    entity:set_layers(TERRAIN_LAYER)
    local far = origin + direction * TERRAIN_REACH
    local hit = reel.physics.raycast(origin, far, { mask = TERRAIN_LAYER })
    entity:set_layers(1)
    return hit and hit.entity == entity and hit or nil
end

local function nearer(hit, other)
    return other and (not hit or other.distance < hit.distance) and other or hit
end

local function meet_actor(actor, origin, direction)
    local hit = actor.box and meet_box(actor, origin, direction)
    for _, part in ipairs(actor.parts) do
        hit = nearer(hit, part:exists() and part:mesh_ray(origin, direction))
    end
    hit = nearer(hit, actor.is_terrain and meet_terrain(actor.entity, origin, direction))
    return hit
        and { node = actor.node, point = hit.point, normal = hit.normal, distance = hit.distance }
end

---The first entity that a ray meets.
---@param origin reel.vec3
---@param direction reel.vec3 Of length 1.
---@param passes? fun(node: edit.entry): boolean Whether the ray goes through an entity.
---@return edit.hit?
function shapes.cast(origin, direction, passes)
    local hit
    for _, actor in ipairs(stage.actors()) do
        if not (passes and passes(actor.node)) then
            hit = nearer(hit, meet_actor(actor, origin, direction))
        end
    end
    return hit
end

return shapes
