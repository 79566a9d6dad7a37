-- The crosshair, which the mouse pushes; the lock box with its three bars; and the radar.

local rail = require("rail")
local spectrum = require("spectrum")

local vec3 = reel.vec3

local BACKDROP = 62 -- how far from the camera the crosshair rests when it is on nothing

---@class Sight
---@field point reel.vec3 What it is on, as seen from the rail.
---@field drift reel.vec3 How that moves, likewise.
---@field swerve reel.vec3 Its acceleration.
---@field enemy? reel.entity
local Sight = {}
Sight.__index = Sight

---@param ship Ship
function Sight.new(ship)
    reel.aim.set_crosshair {
        control = "look",
        gun = ship.nozzle,
        pick = {
            targets = "enemy",
            depth = BACKDROP,
            range = 130,
            ignore = ship.entity,
            bodies_only = true,
        },
    }
    return setmetatable({ point = vec3(0, 8, -45), drift = vec3(), swerve = vec3() }, Sight)
end

---Where its point will be after a time, if the rail stood still. Only an enemy is led.
function Sight:predict(seconds)
    return rail.origin + self.point + (self.drift + self.swerve * (seconds / 2)) * seconds
end

---Call it before the rail moves on: the crosshair is where the last tick left it.
function Sight:tick(dt)
    local pick = reel.aim.crosshair().pick
    local enemy = pick.is_target and pick.entity or nil
    if pick.distance == 0 then
        return
    end
    local point = (enemy and enemy:exists() and enemy.position or pick.point) - rail.origin
    local is_same = enemy ~= nil and enemy == self.enemy
    local drift = is_same and (point - self.point) / dt or vec3()
    local is_known = is_same and self.drift:length() > 0
    self.swerve = is_known and self.swerve:lerp(((drift - self.drift) / dt):limited(40), 0.2)
        or vec3()
    self.point, self.drift, self.enemy = point, drift, enemy
end

local function draw_lock()
    local locked = reel.aim.crosshair().locked
    if locked and locked:exists() and locked:has_tag("enemy") then
        local health, bars = locked.data.health, {}
        for index, litres in ipairs { health.left:unpack() } do
            bars[index] = { amount = litres / health.full, color = spectrum.LOOKS[index] }
        end
        reel.aim.draw_box(locked, { bars = bars, color = "#fff6e8" })
    end
end

---@param round Flight
local function draw_radar(round)
    local blips = {}
    for _, pickup in ipairs(round.powers.pickups) do
        table.insert(blips, { entity = pickup, color = "#ffc447", size = 2.5, pinned = true })
    end
    for _, enemy in ipairs(reel.find_all("enemy")) do
        table.insert(blips, { entity = enemy, color = spectrum.color(enemy.data.health), size = 4 })
    end
    reel.aim.draw_radar {
        position = { -98, 98 },
        anchor = "top_right",
        center = round.ship.entity,
        up = { 0, 0, -1 },
        range = 74,
        blips = blips,
    }
end

---@param round Flight
function Sight.draw(round)
    draw_lock()
    reel.aim.draw_crosshair { target_color = "#ffc447", thickness = 3 }
    draw_radar(round)
end

return Sight
