-- Power-ups: they hang over the water, are kept until they are selected and used, and one of them
-- is the geyser bomb.

local cues = require("cues")
local rail = require("rail")
local valley = require("valley")

local vec3 = reel.vec3

local KINDS = {
    { name = "bombs", title = "Geyser bomb", color = "#7fe6ff", gives = 3 },
    { name = "prism", title = "Prism", color = "#ffffff", gives = 1 },
    { name = "repair", title = "Repair", color = "#ffd23f", gives = 1 },
}
local ORDER = { 1, 2, 3, 1, 3, 2 }
local INTERVAL, REACH, MOST = 8, 4.5, 9
local FLIGHT = 0.5 -- seconds from the ship to the water
local GEYSER = { height = 23, radius = 4.6, rise = 0.3, duration = 1.1, fall = 0.7, speed = 34 }

---@class Geyser
---@field spout reel.spout
---@field offset reel.vec3
---@field dye reel.color

---@class Powers
---@field counts integer[]
---@field selected integer
---@field pickups reel.entity[]
---@field geysers Geyser[]
---@field offered integer
---@field wait number
local Powers = { KINDS = KINDS }
Powers.__index = Powers

function Powers.new()
    local kit = { counts = { 3, 1, 0 }, selected = 1, pickups = {}, geysers = {}, offered = 0 }
    kit.wait = 3
    return setmetatable(kit, Powers)
end

function Powers:offer()
    self.offered = self.offered + 1
    local kind = ORDER[(self.offered - 1) % #ORDER + 1]
    local pickup = reel.spawn {
        model = ("models/%s.glb"):format(KINDS[kind].name),
        position = rail.origin
            + { reel.random(-17, 17), reel.random(3.5, 9), rail.velocity.z * 6.5 },
        scale = 0.01,
        data = { kind = kind },
    }
    pickup:tint_node("Core", KINDS[kind].color)
    reel.tween(pickup, { scale = vec3(1.3, 1.3, 1.3) }, 0.8, "out_back")
    table.insert(self.pickups, pickup)
end

---@param ship Ship
function Powers:collect(ship, dt)
    for index = #self.pickups, 1, -1 do
        local pickup = self.pickups[index]
        local kind = pickup.data.kind
        pickup:turn(2.5 * dt)
        local is_taken = ship.hull > 0 and pickup.position:distance(ship.entity.position) < REACH
        if is_taken then
            self.selected = self.counts[self.selected] == 0 and kind or self.selected
            self.counts[kind] = math.min(self.counts[kind] + KINDS[kind].gives, MOST)
            ship.entity:play_effect("effects/shimmer.effect", { color = KINDS[kind].color })
        end
        if is_taken or pickup.position.z > rail.origin.z + 12 then
            table.remove(self.pickups, index):remove()
        end
    end
end

function Powers:erupt(offset)
    local surface = reel.water.surface(rail.origin + offset)
    if surface then
        local spout = reel.water.geyser(surface.point, GEYSER)
        table.insert(self.geysers, { spout = spout, offset = offset, dye = valley.dye_at(surface) })
        reel.effect.play("effects/eruption.effect", surface.point)
    end
end

---Lobs a bomb onto the water under a point.
---@param ship Ship
function Powers:bomb(ship, point)
    local from, to = ship:offset(), point - rail.origin
    to = vec3(reel.clamp(to.x, -30, 30), 0, reel.clamp(to.z, -85, -20))
    local bomb = reel.spawn { shape = "sphere", size = 0.9, glow = KINDS[1].color }
    cues.play("lob")
    reel.start(function()
        local launched, share = reel.time(), 0
        while share < 1 do
            bomb.position = rail.origin + from:lerp(to, share) + { 0, 14 * share * (1 - share), 0 }
            reel.wait()
            share = (reel.time() - launched) / FLIGHT
        end
        bomb:remove()
        self:erupt(to)
    end)
end

---@param ship Ship
function Powers:use(ship, point)
    local kind = KINDS[self.selected]
    if self.counts[self.selected] == 0 then
        cues.play("denied")
        return
    end
    self.counts[self.selected] = self.counts[self.selected] - 1
    if kind.name == "bombs" then
        self:bomb(ship, point)
        return
    elseif kind.name == "prism" then
        ship.nozzle:fill_tank(1000, "white")
    else
        ship.hull = math.min(ship.hull + 35, ship.HULL)
    end
    ship.entity:play_effect("effects/shimmer.effect", { color = kind.color })
end

---@param ship Ship
function Powers:command(ship, point)
    local turn = (reel.input.pressed("next_power") and 1 or 0)
        - (reel.input.pressed("previous_power") and 1 or 0)
    if turn ~= 0 then
        self.selected = (self.selected + turn - 1) % #KINDS + 1
        cues.play("synth:click")
    end
    if reel.input.pressed("power") then
        self:use(ship, point)
    end
end

---The geyser that a ball touches, and how its water moves there.
---@return Geyser?, reel.vec3?
function Powers:geyser_at(position, radius)
    for _, geyser in ipairs(self.geysers) do
        local top = geyser.spout.position
        local away = (position - top):with { y = 0 }
        if away:length() < GEYSER.radius * 1.4 + radius and position.y < top.y + radius then
            return geyser, (away:normalized() * 0.6 + { 0, 1, 0 }) * GEYSER.speed
        end
    end
end

---@param ship Ship
function Powers:tick(ship, dt)
    self.wait = self.wait - dt
    if self.wait <= 0 and ship.hull > 0 then
        self.wait = INTERVAL
        self:offer()
    end
    self:collect(ship, dt)
    for index = #self.geysers, 1, -1 do
        local geyser = self.geysers[index]
        geyser.spout.position = rail.origin + geyser.offset
        if not geyser.spout:exists() then
            table.remove(self.geysers, index)
        end
    end
end

return Powers
