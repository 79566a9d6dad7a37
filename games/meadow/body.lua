-- What the shepherd and the animals share: a spot, a velocity, and an entity that shows them.

local field = require("field")

local TURN_SPEED = 9 -- rad/s

---@class Body
---@field entity reel.entity
---@field spot reel.vec3
---@field velocity reel.vec3
---@field radius number
---@field height number How far off the ground it is.
local Body = {}
Body.__index = Body

---@return Body
function Body.new(model, spot, radius, yaw)
    local entity = reel.spawn {
        model = "models/" .. model .. ".glb",
        position = field.on_ground(spot),
        rotation = { yaw = yaw },
    }
    local body = { entity = entity, spot = spot, velocity = reel.vec3(0), radius = radius }
    body.height = 0
    return setmetatable(body, Body)
end

---Speeds up or slows down towards the velocity `wish`, moves, and turns the way it goes.
function Body:move(wish, acceleration, dt)
    self.velocity = reel.approach(self.velocity, wish, acceleration * dt)
    self.spot = field.confine(self.spot + self.velocity * dt, self.radius)
    self.entity.position = field.on_ground(self.spot) + { 0, self.height, 0 }
    local speed = self.velocity:length()
    if speed > 0.15 then
        self.entity:face(self.velocity, TURN_SPEED * math.min(speed / 2, 1) * dt)
    end
end

---Moves it out of another body.
function Body:give_way(other)
    local offset = self.spot - other.spot
    local overlap = self.radius + other.radius - offset:length()
    if overlap > 0 then
        self.spot = self.spot + offset:normalized() * (overlap / 2)
    end
end

---Plays the clip that suits its speed, at the pace that keeps its feet from sliding.
---@param paces { walk: number, run: number } The speeds that "Walk" and "Run" were made for.
---@param still string The clip for standing.
function Body:stride(paces, still)
    local speed = self.velocity:length()
    if speed < 0.15 then
        self.entity:play(still, { fade = 0.3 })
    elseif speed < paces.walk * 2 then
        self.entity:play("Walk", { speed = speed / paces.walk })
    else
        self.entity:play("Run", { speed = math.max(speed / paces.run, 0.6) })
    end
end

return Body
