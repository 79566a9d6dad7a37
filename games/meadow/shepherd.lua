-- The player.

local Body = require("body")
local sounds = require("sounds")

local PACES = { walk = 1.4, run = 5 }
local SPEED, ACCELERATION = 6, 30
local JUMP_SPEED, GRAVITY = 6.5, 17
local STILL = reel.vec3(0)

---@class Shepherd
---@field body Body
---@field rise number How fast it is going up.
---@field whistled number The time of the last whistle.
---@field is_down boolean
local Shepherd = {}
Shepherd.__index = Shepherd

Shepherd.WHISTLE_REST = 6

---@return Shepherd
function Shepherd.new(spot)
    local body = Body.new("shepherd", spot, 0.4, math.pi)
    body.entity:add_tag("player")
    return setmetatable({ body = body, rise = 0, whistled = -100, is_down = false }, Shepherd)
end

function Shepherd:since_whistle()
    return reel.time() - self.whistled
end

function Shepherd:knock_down(push)
    local entity = self.body.entity
    self.is_down, self.rise, self.body.velocity = true, 3, push
    reel.sound.play("synth:hit")
    reel.input.rumble { low = 1, seconds = 0.3 }
    reel.log_event("knocked down", entity.position)
    reel.start(function()
        entity:play("KnockDown", { once = true, fade = 0.05 })
        reel.wait(1)
        entity:play("GetUp", { once = true, speed = 1.5 })
        reel.wait(1.1)
        self.is_down = false
    end)
end

function Shepherd:fall(dt)
    self.rise = self.rise - GRAVITY * dt
    self.body.height = self.body.height + self.rise * dt
    if self.body.height <= 0 then
        if self.rise < -3 then
            reel.sound.play("synth:step", { volume = 0.7, pitch = 0.8 })
        end
        self.body.height, self.rise = 0, 0
    end
end

function Shepherd:obey_player(dt)
    local body = self.body
    if reel.input.pressed("jump") and body.height == 0 then
        self.rise = JUMP_SPEED
        reel.sound.play("leap")
        body.entity:play("Jump", { once = true, restart = true, fade = 0.06, start = 0.05 })
    end
    if reel.input.pressed("whistle") and self:since_whistle() > Shepherd.WHISTLE_REST then
        self.whistled = reel.time()
        reel.sound.play("whistle")
    end
    self:fall(dt)
    body:move(reel.camera.steer(reel.input.move()) * SPEED, ACCELERATION, dt)
    if body.height == 0 then
        body:stride(PACES, "Idle")
        sounds.footsteps(body.entity)
    end
end

---@param outcome? "won"|"lost"
function Shepherd:tick(outcome, dt)
    local body = self.body
    if self.is_down then
        local facing = body.entity.rotation
        self:fall(dt)
        body:move(STILL, 9, dt)
        body.entity.rotation = facing
        body.entity:face(-body.velocity, 20 * dt)
    elseif outcome then
        self:fall(dt)
        body:move(STILL, ACCELERATION, dt)
        body.entity:face({ 0, 0, 1 }, 8 * dt)
        body.entity:play(outcome == "won" and "Cheer" or "Idle")
    else
        self:obey_player(dt)
    end
end

return Shepherd
