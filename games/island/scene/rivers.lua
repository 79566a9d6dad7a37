-- Water in the beds that the generator has painted: a skin with smooth banks, laid on the ground.

local camera = require("scene.camera")
local game = require("rules.game")

local SPACING, SIDE = 2, 257
-- How wet the ground is at a bank, from 0 to 1.
local BANK, LIFT = 0.31, 0.1
-- In design units.
local CLEARANCE = 7
local EDGE, MIDDLE = reel.color("#62c8d8"), reel.color("#2494c4")
local UP = reel.vec3(0, 1, 0)

local rivers = {}

---@type reel.entity?
local water

---Vertices of the terrain are numbered row after row, from 0.
local function place_of(vertex)
    local middle = (SIDE - 1) / 2
    return (vertex % SIDE - middle) * SPACING, (math.floor(vertex / SIDE) - middle) * SPACING
end

---Blurs the river's vertices into a wetness. A coarse search finds each river, and then follows it.
local function survey(terrain)
    local wetness, is_seen, waiting = {}, {}, {}
    for vertex = 0, SIDE * SIDE - 1, 7 do
        waiting[#waiting + 1] = vertex
    end
    while #waiting > 0 do
        local vertex = table.remove(waiting)
        if not is_seen[vertex] and terrain:climate_at(place_of(vertex)).biome == "river" then
            for down = -1, 1 do
                for across = -1, 1 do
                    local near = vertex + down * SIDE + across
                    local weight = (2 - math.abs(down)) * (2 - math.abs(across)) / 16
                    wetness[near], waiting[#waiting + 1] = (wetness[near] or 0) + weight, near
                end
            end
        end
        is_seen[vertex] = true
    end
    return wetness
end

---The corners of the part of a square that is wet, each as X, Z and its wetness.
local function wet_part(square, wetness)
    local ring, corners = { square, square + SIDE, square + SIDE + 1, square + 1 }, {}
    for index, vertex in ipairs(ring) do
        local following = ring[index % 4 + 1]
        local here, there = wetness[vertex] or 0, wetness[following] or 0
        local x, z = place_of(vertex)
        if here >= BANK then
            corners[#corners + 1] = { x, z, here }
        end
        if (here >= BANK) ~= (there >= BANK) then
            local share, next_x, next_z = (BANK - here) / (there - here), place_of(following)
            corners[#corners + 1] = { x + (next_x - x) * share, z + (next_z - z) * share, BANK }
        end
    end
    return corners
end

function rivers.rebuild()
    local terrain = assert(game.terrain())
    local wetness = survey(terrain)
    local mesh = { positions = {}, normals = {}, colors = {}, indices = {} }
    for square in pairs(wetness) do
        local first = #mesh.positions + 1
        for index, corner in ipairs(wet_part(square, wetness)) do
            local x, z, wet = table.unpack(corner)
            local last = first + index - 1
            mesh.positions[last] = reel.vec3(x, terrain:height_at(x, z) + LIFT, z)
            mesh.normals[last] = UP
            mesh.colors[last] = EDGE:lerp(MIDDLE, math.min((wet - BANK) * 1.8, 1))
            if index >= 3 then
                table.move({ first, last - 1, last }, 1, 3, #mesh.indices + 1, mesh.indices)
            end
        end
    end
    if water then
        water:remove()
    end
    water = nil
    if #mesh.indices > 0 then
        reel.define_mesh("rivers", mesh)
        water = reel.spawn { model = "rivers", roughness = 0.4, no_shadow = true }
    end
end

---From afar the ground is drawn coarsely, and would poke through. A step towards the camera keeps
---the water over it, and moves nothing on the screen.
function rivers.tick()
    if water then
        water.position = reel.camera.forward() * (-CLEARANCE / camera.scale())
    end
end

return rivers
