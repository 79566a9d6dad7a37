-- The piers of what stands on the shore, and the freighter that leaves with the exports.

local game = require("rules.game")

local SPEED, VOYAGE, DRAUGHT = 12, 150, 0.7
-- The length of one piece of a pier, and of the most pieces.
local PLANKS, LONGEST_PIER = 3, 45

local harbour = {}

---@type reel.entity?
local ship

---The shortest of eight ways from a building to the open sea, and how far off its deep water is.
---@return reel.vec3?, number
local function find_channel(building)
    local terrain = assert(game.terrain())
    local course, shortest = nil, LONGEST_PIER
    for step = 0, 7 do
        local way = reel.vec3(math.cos(step * math.pi / 4), 0, math.sin(step * math.pi / 4))
        local last_shoal = 0
        for distance = PLANKS, VOYAGE, PLANKS do
            local at = building.position + way * distance
            last_shoal = terrain:height_at(at.x, at.z) > -DRAUGHT and distance or last_shoal
        end
        if last_shoal < shortest then
            course, shortest = way, last_shoal
        end
    end
    return course, shortest + PLANKS
end

---Gives a building a pier, with a boat at its end. They go when its entity does.
---@param entity reel.entity
function harbour.add_pier(building, entity)
    local course, length = find_channel(building)
    if not course then
        return
    end
    local function add(name, place)
        local part = reel.spawn { sprite = "sprites/" .. name .. ".sprites", parent = entity }
        part.position, part.scale = (place - entity.position) / entity.scale.x, 1 / entity.scale.x
        part:face(course)
    end
    for distance = building.size * game.CELL / 2 + PLANKS / 2, length, PLANKS do
        add("pier", (building.position + course * distance):with { y = 0.8 })
    end
    local beside = course * (length - PLANKS) + course:cross { 0, 2.4, 0 }
    add("boat", (building.position + beside):with { y = -0.15 })
end

function harbour.clear()
    if ship then
        ship:remove()
    end
    ship = nil
end

---@param id integer a dock
---@return boolean has_sailed false if it has no berth, or the last ship is still in sight
function harbour.send_ship(id)
    local dock = game.building(id)
    if ship or not dock then
        return false
    end
    local course, length = find_channel(dock)
    if course then
        local berth = (dock.position + course * (length + 10)):with { y = -0.3 }
        ship = reel.spawn { sprite = "sprites/freighter.sprites", position = berth }
        ship:face(course)
        ship.data.sailed = 0
    end
    return ship ~= nil
end

---@param seconds number of the island's time
function harbour.tick(seconds)
    if not ship then
        return
    end
    local step = SPEED * seconds * math.min(0.15 + ship.data.sailed / 25, 1)
    local sailed = ship.data.sailed + step
    ship.data.sailed = sailed
    ship:move(ship:forward() * step)
    ship.color = { 1, 1, 1, reel.clamp(math.min(sailed + 0.2, (VOYAGE - sailed) / 30), 0, 1) }
    if sailed > VOYAGE then
        harbour.clear()
    end
end

return harbour
