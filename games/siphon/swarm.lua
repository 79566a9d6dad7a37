-- A ring of guardians that keeps ahead of the ship. They take turns to shoot at it and to dive.

local cues = require("cues")
local pulses = require("pulses")
local rail = require("rail")
local spectrum = require("spectrum")
local wreck = require("wreckage")

local vec3 = reel.vec3

local RADIUS, MASS, LITRES = 2.4, 500, 1.2
local AHEAD, ARRIVAL = 38, 3 -- metres; seconds before the first attack
local ACCURACY = 1 / 3

---@class Swarm
---@field plan table
---@field mark reel.entity What the ring keeps its place by.
---@field ring reel.entity
---@field guardians reel.entity[]
---@field wait number
---@field attacks integer
local Swarm = {}
Swarm.__index = Swarm

---@param ship Ship
local function station(plan, ship)
    local at = ship:offset()
    return rail.origin + { at.x * 0.75, plan.radius + 2.5 + at.y * 0.2, -AHEAD }
end

---@param ship Ship
function Swarm.new(plan, ship)
    local mark = reel.spawn { position = station(plan, ship) }
    local sway = { { -5, 0, 0 }, { 0, 1.5, -5 }, { 5, 0, 0 }, { 0, 0, 3 } }
    local ring = reel.flock.create_ring {
        radius = plan.radius,
        spin = plan.spin,
        speed = 55,
        facing = "none",
        course = { target = mark, path = sway, speed = 3 },
    }
    local self =
        { plan = plan, mark = mark, ring = ring, guardians = {}, wait = ARRIVAL, attacks = 0 }
    -- They join a tick later, so that they fly in from afar.
    for index, letters in ipairs(plan.colors) do
        local side = index - (#plan.colors + 1) / 2
        self.guardians[index] = reel.spawn {
            model = "models/guardian.glb",
            position = rail.origin + { side * 9, 75 - 2 * math.abs(side), -150 },
            scale = 1.2,
            body = "kinematic",
            collider = { shape = "sphere", size = 4.6 },
            tags = "enemy",
            data = { health = spectrum.health(letters, LITRES) },
        }
    end
    reel.after(0.02, function()
        for _, guardian in ipairs(self.guardians) do
            guardian:join_flock(ring)
            guardian:leave_wake { depth = 0.5, radius = RADIUS }
        end
    end)
    return setmetatable(self, Swarm)
end

---Every third attack is a dive.
---@param round Flight
function Swarm:attack(round)
    local ship = round.ship
    local guardian = self.guardians[reel.random_int(1, #self.guardians)]
    if guardian:membership().state ~= "flocking" then
        return
    end
    self.attacks, self.wait = self.attacks + 1, self.plan.rest * reel.random(0.6, 1.4)
    if self.attacks % 3 == 0 then
        guardian:dive(
            ship.entity,
            { radius = RADIUS + ship.RADIUS - 1, accuracy = ACCURACY, speed = 27 }
        )
        cues.play("dive")
    else
        pulses.aim(round, guardian.position, ACCURACY)
    end
end

---@param ship Ship
local function resolve_dives(ship)
    for _, dive in ipairs(reel.flock.dives()) do
        if dive.hit and ship.hull > 0 and dive.diver:exists() and dive.diver:has_tag("enemy") then
            dive.diver:kick(ship:collide(dive.position, ship:velocity() + dive.velocity, MASS))
            ship:damage(10)
        end
    end
end

---@param guardian reel.entity
---@param round Flight
local function suffer(guardian, round, dt)
    local health, velocity = guardian.data.health, guardian:membership().velocity
    local geyser, flow = round.powers:geyser_at(guardian.position, RADIUS)
    if geyser and flow then
        guardian:kick(flow * (9 * dt))
        guardian.data.paint = geyser.dye
        spectrum.soak(health, geyser.dye, 5 * dt)
    end
    if spectrum.total(health) == 0 then
        guardian:leave_flock()
        wreck(guardian, velocity, guardian.data.paint or "white", RADIUS)
        return false
    end
    local gaze = (round.ship.entity.position - guardian.position):normalized()
    guardian.data.whirl = (guardian.data.whirl or 0)
        + dt * (1 + 0.35 * velocity:distance(rail.velocity))
    guardian.rotation = reel.quat_facing(gaze)
        * reel.quat_axis_angle(vec3(0, 0, 1), guardian.data.whirl)
    spectrum.show(guardian, health)
    return true
end

---@param round Flight
function Swarm:tick(round, dt)
    self.mark.position = station(self.plan, round.ship)
    resolve_dives(round.ship)
    for index = #self.guardians, 1, -1 do
        if not suffer(self.guardians[index], round, dt) then
            table.remove(self.guardians, index)
            round.score = round.score + 100
        end
    end
    self.wait = self.wait - dt
    if self.wait <= 0 and #self.guardians > 0 and not round.outcome then
        self:attack(round)
    end
end

function Swarm:remove()
    self.ring:remove()
    self.mark:remove()
end

return Swarm
