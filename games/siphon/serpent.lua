-- The boss. Only its head is steered: each segment hangs on a spring from the one before it. It
-- rises from a vortex, blackens the water, and its head can be hurt once its body is gone.

local cues = require("cues")
local pulses = require("pulses")
local rail = require("rail")
local spectrum = require("spectrum")
local wreck = require("wreckage")

local vec3 = reel.vec3

local SEGMENTS = { "r", "g", "b", "rg", "gb", "rb", "r", "g", "b" }
local LINK, RADIUS, MASS = 6, 4, 2500
local LAG = 0.07 -- seconds by which a segment aims ahead, to make up for its spring
local LAIR = vec3(0, -12, -66)
local OPENING, RISING = 3.5, 3.2 -- seconds
local VOLLEYS, LUNGES, WARNING, STRIKE = 3, 13, 1.3, 1.2 -- seconds
local SLUDGE = { depth = 0.2, radius = 4.6, color = "#060409" }

---@class Link
---@field entity reel.entity
---@field spring reel.spring Its place, as seen from the rail.
---@field health Health
---@field tentacles reel.entity[]

---@class Serpent
---@field links Link[] The head is first.
---@field trail reel.vec3[] Where the head has been, a metre apart, newest first.
---@field vortex reel.spout
---@field age number
---@field phase number
---@field volley number
---@field lunge number
---@field prey? reel.vec3 Where it last struck.
---@field full number
local Serpent = {}
Serpent.__index = Serpent

local function grow_tentacles(entity)
    local tentacles = {}
    for side = -1, 1, 2 do
        local rope = { to = { side * 7, -3, -2 }, segments = 8, radius = 0.55, taper = 0.9 }
        rope.firmness, rope.air_friction, rope.gravity_scale, rope.ghost = 0.9, 0.8, 0.5, true
        local place = { side * 2.3, -0.8, 0 }
        table.insert(
            tentacles,
            reel.spawn { parent = entity, position = place, color = "#5a3a78", rope = rope }
        )
    end
    return tentacles
end

local function new_link(index, health)
    local offset = LAIR - { 0, index * LINK, 0 }
    local entity = reel.spawn {
        model = index == 0 and "models/head.glb" or "models/segment.glb",
        position = rail.origin + offset,
        scale = index == 0 and 1.5 or 1.42 - index * 0.045,
        body = "kinematic",
        collider = { shape = "sphere", size = 6 },
        hidden = true,
        data = { health = health },
    }
    local spring = reel.spring(offset, index == 0 and 0.8 or 2.2, 0.7)
    local tentacles = index > 0 and grow_tentacles(entity) or {}
    return { entity = entity, spring = spring, health = health, tentacles = tentacles }
end

function Serpent.new()
    local links = { new_link(0, spectrum.health("rgb", 4)) }
    for index, letters in ipairs(SEGMENTS) do
        table.insert(links, new_link(index, spectrum.health(letters, 2.2)))
    end
    local trail = {}
    for metres = 0, #links * LINK do
        table.insert(trail, LAIR - { 0, metres, 0 })
    end
    local maw =
        { radius = 30, depth = 11, rise = OPENING, duration = OPENING + RISING + 1.5, speed = 12 }
    local self = setmetatable({
        links = links,
        trail = trail,
        vortex = reel.water.vortex(rail.origin + LAIR, maw),
        age = 0,
        phase = 0,
        volley = OPENING + RISING,
        lunge = OPENING + RISING + LUNGES,
    }, Serpent)
    self.full = self:strength()
    cues.play("rumble")
    return self
end

function Serpent:strength()
    local sum = 0
    for _, link in ipairs(self.links) do
        sum = sum + spectrum.total(link.health)
    end
    return sum
end

function Serpent:is_up()
    return self.age > OPENING + RISING
end

function Serpent:is_rearing()
    return self.lunge > 0 and self.lunge < WARNING
end

function Serpent:surface()
    for index, link in ipairs(self.links) do
        link.entity.visible = true
        link.entity:leave_wake(SLUDGE)
        if index > 1 then
            link.entity:add_tag("enemy")
        end
    end
    cues.play("roar")
end

---Where the head wants to be. It swims round and round, in and out of the water.
---@param ship Ship
function Serpent:steer(ship, dt)
    if not self:is_up() then
        local share = math.max(self.age - OPENING, 0) / RISING
        local coil = share * 5.5
        return LAIR + { 9 * share * math.sin(coil), 41 * share, 9 * share * math.cos(coil) }
    end
    if self.lunge < -STRIKE then
        self.lunge = LUNGES
    elseif self.lunge < 0 then
        self.prey = self.prey or ship:offset() + { 0, 0, 1 }
        return self.prey
    elseif self:is_rearing() then
        self.prey = nil
        return vec3(ship:offset().x, 22, -48)
    end
    self.phase = self.phase + dt * (#self.links == 1 and 0.62 or 0.5)
    local phase = self.phase
    return vec3(29 * math.sin(phase), 9 + 12 * math.cos(2.5 * phase), -50 + 13 * math.cos(phase))
end

---The point of the head's trail that is some metres behind it.
function Serpent:behind(metres)
    local along = math.max(metres - self.links[1].spring.value:distance(self.trail[1]), 0)
    local index = math.floor(along) + 1
    return self.trail[index]:lerp(self.trail[index + 1], along % 1)
end

---Each spring rests along the head's trail, so that the body winds as the head did.
function Serpent:swim(goal, ship)
    local head, trail = self.links[1], self.trail
    head.spring:follow(goal)
    while head.spring.value:distance(trail[1]) > 1 do
        table.insert(trail, 1, trail[1] + (head.spring.value - trail[1]):normalized())
        table.remove(trail)
    end
    local gaze = head.spring.velocity + (ship:offset() - head.spring.value):normalized() * 12
    head.entity.position = rail.origin + head.spring.value
    head.entity:face(gaze, 0.07)
    for index = 2, #self.links do
        local link, leader = self.links[index], self.links[index - 1].spring
        local rest = self:behind((index - 1) * LINK) - self:behind((index - 2) * LINK)
        link.spring:follow(leader.value + rest + leader.velocity * LAG)
        link.entity.position = rail.origin + link.spring.value
        link.entity:face(leader.value - link.spring.value, 0.15)
        for side, tentacle in ipairs(link.tentacles) do
            local wave = reel.time() * 2.6 - index * 0.8
            tentacle.curl = vec3(0.5 * math.cos(wave), 0, (2 * side - 3) * 1.9 * math.sin(wave))
            tentacle.rope_wind = rail.velocity * 0.8
        end
    end
end

---@param round Flight
function Serpent:attack(round, dt)
    local head, ship = self.links[1], round.ship
    self.volley, self.lunge = self.volley - dt, self.lunge - dt
    if self:is_rearing() and self.lunge + dt >= WARNING then
        cues.play("roar")
    end
    if
        self.volley <= 0
        and self.lunge > WARNING
        and head.spring.value.y > 3
        and head.spring.value.z < -30
    then
        self.volley = #self.links == 1 and VOLLEYS / 2 or VOLLEYS
        for fan = -2, 2 do
            local aside = reel.vec2(fan * 5.5, 0):rotated(self.age)
            local mouth = head.entity:to_world { 0, -1, 4 }
            pulses.fire(round, mouth, ship.entity.position + { aside.x, aside.y, 0 } - mouth)
        end
    end
    for _, link in ipairs(self.links) do
        local at, spring = link.entity.position, link.spring
        if
            at:distance(ship.entity.position) < RADIUS + ship.RADIUS
            and reel.time() - ship.hurt > 0.7
        then
            spring.velocity = spring.velocity
                + ship:collide(at, rail.velocity + spring.velocity, MASS)
            ship:damage(link == head and 18 or 6)
        end
    end
end

---@param round Flight
function Serpent:suffer(round, dt)
    for index = #self.links, 1, -1 do
        local link = self.links[index]
        local geyser, flow = round.powers:geyser_at(link.entity.position, RADIUS)
        if geyser and flow then
            link.spring.velocity = link.spring.velocity + flow * (5 * dt)
        end
        if geyser and link.entity:has_tag("enemy") then
            spectrum.soak(link.health, geyser.dye, 2 * dt)
        end
        if spectrum.total(link.health) == 0 then
            local paint = link.entity.data.paint or "white"
            wreck(
                link.entity,
                rail.velocity + link.spring.velocity,
                paint,
                index == 1 and 6 or RADIUS
            )
            table.remove(self.links, index)
            round.score = round.score + (index == 1 and 2000 or 300)
        elseif link.entity:has_tag("enemy") then
            spectrum.show(link.entity, link.health)
        else
            link.entity:tint_node("Core", "#381020")
        end
    end
    if #self.links == 1 and not self.links[1].entity:has_tag("enemy") then
        self.links[1].entity:add_tag("enemy")
        cues.play("roar")
    end
end

---@param round Flight
function Serpent:tick(round, dt)
    self.age = self.age + dt
    self.vortex.position = rail.origin + LAIR
    if self.age >= OPENING and not self.links[1].entity.visible then
        self:surface()
    end
    local head, reach = self.links[1].spring.value, self.lunge < 0 and 18 or 9
    self:swim(head + (self:steer(round.ship, dt) - head):limited(reach), round.ship)
    if round.ship.hull > 0 then
        self:attack(round, dt)
    end
    self:suffer(round, dt)
end

return Serpent
