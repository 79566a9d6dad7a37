-- The enemy's shots. They keep pace with the rail, and fly straight as seen from it.

local rail = require("rail")

local SPEED, DAMAGE, PUNCH = 34, 4, 5000

---@class Pulse
---@field entity reel.entity
---@field offset reel.vec3
---@field velocity reel.vec3

local pulses = { RADIUS = 0.4 }

---@param round Flight
---@param from reel.vec3
---@param direction reel.vec3
function pulses.fire(round, from, direction)
    local entity = reel.spawn { position = from }
    entity:play_effect("effects/pulse.effect")
    local velocity = direction:normalized() * SPEED
    table.insert(
        round.pulses,
        { entity = entity, offset = from - rail.origin, velocity = velocity }
    )
end

---Fires so that this share of the shots would hit a ship that holds still.
---@param round Flight
function pulses.aim(round, from, accuracy)
    local to, radius = round.ship.entity.position, round.ship.RADIUS + pulses.RADIUS
    pulses.fire(
        round,
        from,
        reel.aim.shot { from = from, to = to, radius = radius, accuracy = accuracy }
    )
end

---@param pulse Pulse
---@param ship Ship
local function fly(pulse, ship, dt)
    local before, step = pulse.offset, pulse.velocity * dt
    pulse.offset = before + step
    pulse.entity.position = rail.origin + pulse.offset
    local gap = ship:offset() - before
    local nearest = step * reel.clamp(gap:dot(step) / step:dot(step), 0, 1)
    if ship.hull > 0 and gap:distance(nearest) < ship.RADIUS + pulses.RADIUS then
        ship:throw(pulse.velocity:normalized() * PUNCH, pulse.entity.position)
        ship:damage(DAMAGE)
        return false
    end
    return pulse.offset.z < 12 and not reel.water.shoot(rail.origin + before, pulse.entity.position)
end

---@param round Flight
function pulses.tick(round, dt)
    for index = #round.pulses, 1, -1 do
        if not fly(round.pulses[index], round.ship, dt) then
            table.remove(round.pulses, index).entity:remove()
        end
    end
end

return pulses
