-- The freighter that leaves the dock whenever goods are exported.

local game = require("rules.game")

local SPEED, VOYAGE, DRAUGHT = 7, 170, 1.2

local harbour = {}

---@type reel.entity?
local ship

---Where a ship can lie near a dock, and the way from there to the open sea.
local function find_berth(dock)
    local terrain = game.terrain()
    local best, berth, course = math.huge, nil, nil
    for step = 0, 15 do
        local way = reel.vec3(math.cos(step * math.pi / 8), 0, math.sin(step * math.pi / 8))
        local last_shoal = 6
        for distance = 6, VOYAGE, 3 do
            local at = dock.position + way * distance
            last_shoal = terrain:height_at(at.x, at.z) > -DRAUGHT and distance or last_shoal
        end
        if last_shoal < math.min(best, VOYAGE / 2) then
            best, course = last_shoal, way
            berth = (dock.position + way * (last_shoal + 9)):with { y = -0.3 }
        end
    end
    return berth, course
end

function harbour.clear()
    if ship then
        ship:remove()
    end
    ship = nil
end

---@return boolean has_sailed false if there is no berth, or the last ship is still in sight
function harbour.send_ship()
    for _, building in ipairs(game.state.buildings) do
        if building.kind == "dock" and not ship then
            local berth, course = find_berth(building)
            if berth then
                ship = reel.spawn { sprite = "sprites/freighter.sprites", position = berth }
                ship:face(course)
                ship.data.sailed = 0
                return true
            end
        end
    end
    return false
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
