-- The ram will not be herded. He follows the shepherd, paws the ground, and charges.

local Body = require("body")
local field = require("field")
local flock = require("flock")

local REACH, CHARGE_SPEED = 7, 9
local PAW_TIME, CHARGE_TIME, REST_TIME = 1, 1.3, 7
local STILL = reel.vec3(0)

---@class Ram
---@field body Body
---@field mood "grazing"|"stalking"|"pawing"|"charging"
---@field aim reel.vec3 The direction of his charge.
---@field temper reel.task
local Ram = {}
Ram.__index = Ram

local function brood(ram, shepherd)
    while true do
        ram.mood = "grazing"
        reel.wait(REST_TIME)
        ram.mood = "stalking"
        reel.wait_until(function()
            return ram.body.spot:distance(shepherd.body.spot) < REACH
        end)
        ram.mood = "pawing"
        ram.body.entity:play_sound("snort", { radius = 8 })
        reel.wait(PAW_TIME)
        ram.mood, ram.aim = "charging", (shepherd.body.spot - ram.body.spot):normalized()
        ram.body.entity:play_sound("gallop")
        reel.wait(CHARGE_TIME)
    end
end

---@return Ram
function Ram.new(spot)
    local ram = setmetatable({ body = Body.new("ram", spot, 0.65, -1), mood = "grazing" }, Ram)
    ram.body.entity.scale = reel.vec3(1.4)
    return ram
end

function Ram:provoke(shepherd)
    self.temper = reel.start(brood, self, shepherd)
end

function Ram:calm()
    self.temper:cancel()
    self.mood = "grazing"
end

---@param shepherd Shepherd
---@param all_sheep Sheep[]
function Ram:tick(shepherd, all_sheep, dt)
    local body = self.body
    local towards = shepherd.body.spot - body.spot
    if self.mood == "charging" then
        body:move(self.aim * CHARGE_SPEED, 40, dt)
        body.entity:play("Charge", { speed = 1.6, fade = 0.1 })
        if towards:length() < 1 and shepherd.body.height < 0.4 and not shepherd.is_down then
            shepherd:knock_down(self.aim * 7)
            self.aim = STILL
        end
    elseif self.mood == "pawing" then
        body:move(STILL, 20, dt)
        body.entity:face(towards, 8 * dt)
        body.entity:play("Paw")
    else
        local wish = self.mood == "stalking" and towards:normalized() * 1.3 or STILL
        body:move(field.steer_clear(body.spot, wish), 12, dt)
        body:stride(flock.PACES, "Graze")
        shepherd.body:give_way(body)
    end
    body.spot = field.inside(field.pasture, body.spot, 1)
    for _, sheep in ipairs(all_sheep) do
        sheep.body:give_way(body)
    end
end

return Ram
