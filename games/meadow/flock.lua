-- The sheep. They graze until the shepherd comes near, then run from him and with each other.

local Body = require("body")
local field = require("field")
local sounds = require("sounds")

local vec3 = reel.vec3

local SPEED, AMBLE, ACCELERATION = 3.8, 0.7, 9
local WARY, PANICKED = 6.5, 3 -- distances from the shepherd
local SIGHT, ELBOW_ROOM = 5, 1.5 -- distances between sheep
local STILL = vec3(0)

---@class Sheep
---@field body Body
---@field alarm number From 0 while grazing to 1 in full flight.
---@field whim reel.vec3 The velocity at which it wanders.
---@field is_grazing boolean
---@field penned? number The time at which it came home.
---@field bleated? number The time of its last bleat.
---@field stall? reel.vec3 Its place in the pen.

local flock = {}

flock.PACES = { walk = 0.7, run = 3.5 }
flock.WHISTLE_REACH, flock.WHISTLE_TIME = 11, 2.5

local function daydream(sheep)
    while true do
        sheep.whim, sheep.is_grazing = STILL, reel.random() < 0.7
        reel.wait(reel.random(1, 5))
        sheep.whim = field.spot_at(reel.random(0, 2 * math.pi), AMBLE)
        reel.wait(reel.random(1, 2.5))
    end
end

---@param groups { centre: reel.vec3, count: integer }[]
---@return Sheep[]
function flock.new(groups)
    local all = {}
    for _, group in ipairs(groups) do
        for index = 1, group.count do
            local spot = group.centre + field.spot_at(index * 2.4, reel.random(1.2, 2.4))
            local sheep = { body = Body.new("ewe", spot, 0.5, reel.random(0, 6.3)), alarm = 0 }
            local entity = sheep.body.entity
            entity.scale = vec3(reel.random(1, 1.2))
            entity:tint_node("Wool", reel.color("white"):lerp("#e0cdb0", reel.random() ^ 3))
            entity:play("Graze", { start = reel.random(0, 3) })
            reel.start(daydream, sheep)
            table.insert(all, sheep)
        end
    end
    return all
end

---@param all Sheep[]
function flock.count_penned(all)
    local count = 0
    for _, sheep in ipairs(all) do
        count = count + (sheep.penned and 1 or 0)
    end
    return count
end

---The pull towards the loose sheep in sight and their heading, and the push from any too close.
local function sense_neighbours(sheep, all)
    local pull, push = STILL, STILL
    for _, other in ipairs(all) do
        local distance = sheep.body.spot:distance(other.body.spot)
        if other ~= sheep and distance < SIGHT then
            local towards = (other.body.spot - sheep.body.spot):normalized()
            sheep.body:give_way(other.body)
            push = push - towards * field.ramp(ELBOW_ROOM, 0.8, distance)
            if not other.penned then
                pull = pull + towards * 0.5 + other.body.velocity / SPEED
                sheep.alarm = math.max(sheep.alarm, other.alarm * 0.6)
            end
        end
    end
    return pull:limited(1), push
end

---Sheep keep off the fence, which leaves room to get behind them, and make for the open gate.
local function sense_fences(spot)
    local near_gate = field.ramp(9, 4, spot:distance(field.gate))
    local near_fence = field.ramp(3.5, 0.8, field.depth(field.pasture, spot))
    local shy = -spot:normalized() * (near_fence * (1 - near_gate))
    local lure = (field.pen.centre - spot):normalized() * near_gate
    return shy, lure
end

local function roam(sheep, all, shepherd, dt)
    local spot = sheep.body.spot
    local away = spot - shepherd.body.spot
    local fear = field.ramp(WARY, PANICKED, away:length())
    sheep.alarm = math.max(sheep.alarm - dt, fear)
    local pull, push = sense_neighbours(sheep, all)
    local shy, lure = sense_fences(spot)

    if shepherd:since_whistle() < flock.WHISTLE_TIME and away:length() < flock.WHISTLE_REACH then
        sheep.alarm = 0
        return (push - away:normalized() * field.ramp(1.5, 3, away:length())):limited(1) * SPEED
    end
    local flight = away:normalized() * fear + (pull * 0.5 + lure * 0.7 + shy) * sheep.alarm
    local calm = (sheep.whim + shy * 2) * (1 - sheep.alarm)
    return (flight * SPEED + calm + push * 1.5):limited(SPEED)
end

local function pen(sheep, all)
    local place = flock.count_penned(all)
    sheep.penned = reel.time()
    sounds.count_sheep(place)
    reel.log_event("sheep penned", sheep.body.entity.position)
    sheep.stall = field.pen.centre + field.spot_at(place * 2.4, 3.3 * math.sqrt(1 - place / #all))
end

local function settle(sheep, all)
    local _, push = sense_neighbours(sheep, all)
    local way = sheep.stall - sheep.body.spot
    sheep.alarm = 0
    sheep.body.spot = field.inside(field.pen, sheep.body.spot, 0.7)
    return reel.time() - sheep.penned < 3 and (way * 1.5 + push * 2):limited(SPEED) or STILL
end

---@param all Sheep[]
---@param shepherd Shepherd
---@param outcome? "won"|"lost"
function flock.tick(all, shepherd, outcome, dt)
    for index, sheep in ipairs(all) do
        local body = sheep.body
        if not sheep.penned and not outcome and field.depth(field.pen, body.spot) > 1.2 then
            pen(sheep, all)
        end
        local wish = sheep.penned and settle(sheep, all) or roam(sheep, all, shepherd, dt)
        sounds.bleat(sheep, index)
        body:give_way(shepherd.body)
        body:move(field.steer_clear(body.spot, wish), ACCELERATION, dt)
        if outcome == "won" then
            body.entity:play("Hop", { speed = 0.8 + 0.04 * index })
        else
            body:stride(flock.PACES, sheep.is_grazing and sheep.alarm == 0 and "Graze" or "Idle")
        end
    end
end

return flock
