-- The line that the flight follows, along -Z. Whatever keeps pace is placed from its origin.

local vec3 = reel.vec3

local CRUISE = 20

local rail = { CRUISE = CRUISE, origin = vec3(), velocity = vec3(0, 0, -CRUISE), goal = CRUISE }
local speed = reel.spring(CRUISE, 0.3)

function rail.reset()
    speed = reel.spring(CRUISE, 0.3)
    rail.origin, rail.velocity, rail.goal = vec3(), vec3(0, 0, -CRUISE), CRUISE
end

function rail.tick(dt)
    rail.velocity = vec3(0, 0, -speed:follow(rail.goal))
    rail.origin = rail.origin + rail.velocity * dt
end

return rail
