-- Plays the game under --demo, through the same actions as a player.

local field = require("field")

local BEHIND = 3.2 -- how far behind a sheep it drives from

---The loose sheep that is farthest from the pen, favouring the one that is being driven.
local function straggler(round)
    local chosen, worst = nil, -math.huge
    for _, sheep in ipairs(round.sheep) do
        local spot = sheep.body.spot
        local score = spot:distance(field.pen.centre)
            - 0.6 * spot:distance(round.shepherd.body.spot)
        if not sheep.penned and score > worst then
            chosen, worst = sheep, score
        end
    end
    return chosen
end

---The way to the spot behind a sheep, going round the sheep rather than through it.
local function way_behind(sheep, from)
    local behind = (sheep.body.spot - field.pen.centre):normalized()
    local offset = from - sheep.body.spot
    local in_front = field.ramp(0.8, 0, offset:normalized():dot(behind))
    local side = reel.vec3(behind.z, 0, -behind.x)
    local detour = (offset:dot(side) < 0 and -side or side) * (5.5 * in_front)
    return sheep.body.spot + behind * BEHIND + detour - from
end

---@param round Round
return function(round)
    local body, ram = round.shepherd.body, round.ram
    local sheep = straggler(round)
    local way = sheep and way_behind(sheep, body.spot):limited(1) or reel.vec3(0)
    way = field.steer_clear(body.spot, way)
    reel.input.hold("move_x", way:dot(reel.camera.steer { 1, 0 }))
    reel.input.hold("move_y", way:dot(reel.camera.steer { 0, 1 }))

    if ram.mood == "charging" and ram.body.spot:distance(body.spot) < 3.2 then
        reel.input.tap("jump")
    end
    if round.outcome and reel.time() - round.ended > 6 then
        reel.input.tap("restart")
    end
end
