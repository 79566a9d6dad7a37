-- Springs, and integrators for motion that a game works out itself.

local engine = ...

local delta_time = reel.delta_time

local AT_REST = {
    number = 0,
    vec2 = reel.vec2(0),
    vec3 = reel.vec3(0),
    vec4 = reel.vec4(0),
    quat = reel.vec3(0),
    color = reel.vec4(0),
}

-- A list of two to four numbers stands for a vector.
local function as_value(label, value)
    if type(value) == "table" and #value >= 2 and #value <= 4 then
        return reel["vec" .. #value](value)
    elseif not AT_REST[engine.type_name(value)] then
        local expected = "%s: expected a number, vector, rotation or colour, got %s"
        error(expected:format(label, engine.type_name(value)))
    end
    return value
end

local function check_amount(label, value)
    if not (type(value) == "number" and value >= 0 and value < math.huge) then
        error(("%s: expected a number from 0 up, got %s"):format(label, tostring(value)))
    end
    return value
end

---A value on a damped spring. Any field may be changed at any time.
---@class reel.spring
---@field value any Where it is.
---@field velocity any How fast it changes: a `vec3` for a rotation, a `vec4` for a colour.
---@field frequency number How often it would swing each second without damping.
---@field damping number 1 arrives soonest without overshooting; less bounces and more creeps.
local Spring = {}
Spring.__index = Spring
Spring.__name = "spring"

---Puts a number, vector, rotation or colour on a spring, at rest.
---@param value any
---@param frequency? number 2 if left out.
---@param damping? number 1 if left out.
---@return reel.spring
function reel.spring(value, frequency, damping)
    value = type(value) == "string" and reel.color(value) or as_value("reel.spring", value)
    return setmetatable({
        value = value,
        velocity = AT_REST[engine.type_name(value)],
        frequency = check_amount("reel.spring: frequency", frequency or 2),
        damping = check_amount("reel.spring: damping", damping or 1),
    }, Spring)
end

---Moves it towards a target and returns its value. A step of any length is exact.
---@param target any
---@param seconds? number This tick's, if left out.
---@return any
function Spring:follow(target, seconds)
    self.value, self.velocity = engine.spring(
        self.value,
        self.velocity,
        target,
        check_amount("spring.frequency", self.frequency),
        check_amount("spring.damping", self.damping),
        check_amount("spring:follow: seconds", seconds or delta_time())
    )
    return self.value
end

---`follow` for a number that is an angle: it goes the short way round.
---@param target number
---@param seconds? number
---@return number
function Spring:follow_angle(target, seconds)
    if type(self.value) ~= "number" or type(target) ~= "number" then
        error("spring:follow_angle: the value and the target must be numbers")
    end
    local turn = (target - self.value + math.pi) % (2 * math.pi) - math.pi
    return (self:follow(self.value + turn, seconds))
end

---Advances a number or a vector that is accelerated.
---@generic T
---@param acceleration fun(position: T, velocity: T, time: number): any
---@param position T
---@param velocity any
---@param seconds number
---@param method? "rk4"|"midpoint"|"euler" "rk4" if left out.
---@param time? number The time at the start of the step; 0 if left out.
---@return T position
---@return T velocity
function reel.integrate(acceleration, position, velocity, seconds, method, time)
    if type(acceleration) ~= "function" then
        error("reel.integrate: expected a function, got " .. engine.type_name(acceleration))
    end
    position = as_value("reel.integrate: position", position)
    position, velocity =
        engine.integrate(acceleration, position, velocity, seconds, method or "rk4", time or 0)
    return position, velocity
end
