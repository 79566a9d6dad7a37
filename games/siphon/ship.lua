-- The ship, which rides on six springs, with its turret and the siphon that it trails.

local cues = require("cues")
local rail = require("rail")
local valley = require("valley")

local vec3 = reel.vec3

local MASS, RADIUS, HULL = 1200, 2, 100
local WIDEST, LOWEST, HIGHEST = 22, 2.6, 17
local SIDEWAYS, CLIMB = 26, 17 -- metres a second
local DRAW, FLUSH = 13, 45 -- litres a second that the siphon adds, and that it replaces
local DROOP = 0.6 -- the share of gravity that the spray feels
local TURRET_LAG = 0.08 -- seconds
local START = vec3(0, 7.5, 0)

---@class Ship
---@field entity reel.entity
---@field turret reel.entity
---@field nozzle reel.entity
---@field rope reel.entity
---@field intake reel.entity The end of the rope.
---@field springs table<string, reel.spring> One for each way that it can move or turn.
---@field aim reel.spring
---@field goal reel.vec3 Where the player wants it, from the rail.
---@field hull number
---@field hurt number When it was last hit.
---@field is_drawing boolean
local Ship = { MASS = MASS, RADIUS = RADIUS, HULL = HULL }
Ship.__index = Ship

local function mount_turret(entity)
    local turret =
        reel.spawn { model = "models/turret.glb", parent = entity, position = { 0, 0.75, -0.2 } }
    local nozzle = reel.spawn { parent = turret, position = { 0, 0, 1.7 } }
    nozzle:add_stream {
        speed = 92,
        weakest = 0.55,
        capacity = 20,
        flow = 2.6,
        rate = 160,
        spread = 0.016,
        gravity_scale = DROOP,
        life = 1.6,
        size = 0.36,
        stain = 0.3,
        color = { 1, 0.1, 0.16 },
        look = "effects/spray.effect",
    }
    nozzle:fill_tank(-12)
    return turret, nozzle
end

function Ship.new()
    local entity =
        reel.spawn { model = "models/ship.glb", position = START, rotation = { yaw = math.pi } }
    entity:add_tag("player")
    entity:leave_wake { depth = 0.5, radius = 2 }
    entity:play_sound("engine", { loop = true, radius = 20, doppler = 0 })
    local turret, nozzle = mount_turret(entity)
    local rope = reel.spawn {
        parent = entity,
        position = { 0, -0.4, 0.6 },
        unlit = true,
        rope = {
            to = { 0, -4.9, -1 },
            segments = 14,
            radius = 0.08,
            air_friction = 3,
            gravity_scale = 4,
            spring_friction = 0.05,
            ghost = true,
        },
    }
    local intake = reel.spawn { shape = "sphere", size = 0.55, unlit = true, position = START }
    intake:leave_wake { depth = 0.3, radius = 1.1 }
    return setmetatable({
        entity = entity,
        turret = turret,
        nozzle = nozzle,
        rope = rope,
        intake = intake,
        springs = {
            x = reel.spring(START.x, 1.1, 0.8),
            y = reel.spring(START.y, 1.1, 0.8),
            z = reel.spring(START.z, 0.7, 0.7),
            yaw = reel.spring(0, 1.6, 0.7),
            pitch = reel.spring(0, 1.6, 0.6),
            roll = reel.spring(0, 1.3, 0.5),
        },
        aim = reel.spring(reel.quat_facing { 0, 0, -1 }, 3.4, 0.85),
        goal = START,
        hull = HULL,
        hurt = -10,
        is_drawing = false,
    }, Ship)
end

---Its place and its velocity, as seen from the rail.
function Ship:offset()
    local x, y, z = self.springs.x, self.springs.y, self.springs.z
    return vec3(x.value, y.value, z.value), vec3(x.velocity, y.velocity, z.velocity)
end

function Ship:velocity()
    return rail.velocity + select(2, self:offset())
end

function Ship:fly(push, dt)
    local springs = self.springs
    self.goal = vec3(
        reel.clamp(self.goal.x + push.x * SIDEWAYS * dt, -WIDEST, WIDEST),
        reel.clamp(self.goal.y + push.y * CLIMB * dt, LOWEST, HIGHEST),
        0
    )
    springs.x:follow(self.goal.x)
    springs.y:follow(self.goal.y + 0.15 * math.sin(reel.time() * 2))
    springs.z:follow(-0.1 * springs.y.velocity)
    if springs.y.value < 0.8 then -- it skips off the water
        springs.y.velocity = math.abs(springs.y.velocity)
    end
    self.entity.position = rail.origin + self:offset()
    self.entity.rotation = {
        yaw = math.pi + springs.yaw:follow(-0.011 * springs.x.velocity),
        pitch = springs.pitch:follow(0.02 * springs.y.velocity),
        roll = springs.roll:follow(0.028 * springs.x.velocity),
    }
end

---Swings the turret after the crosshair, allowing for the fall of the spray and for all motion.
---@param sight Sight
function Ship:point_at(sight)
    local from, velocity = self.turret:world_position(), select(2, self:offset())
    local time = sight:predict(0):distance(from) / self.nozzle:tank().speed
    local ahead = time + TURRET_LAG
    local fall = reel.physics.gravity() * (DROOP * time * time / 2)
    local wanted = reel.quat_facing(sight:predict(ahead) - from - velocity * ahead - fall)
    self.turret.rotation = self.entity.rotation:inverse() * self.aim:follow(wanted)
end

function Ship:siphon(dt)
    self.rope.rope_wind = self:velocity() * 0.8
    local points = self.rope:rope_points()
    local tip = points[#points] + rail.velocity * dt
    local surface = reel.water.surface(tip)
    self.is_drawing = surface ~= nil and tip.y < surface.point.y + 0.8
    self.intake.position = tip
    if surface and self.is_drawing then
        self.nozzle:fill_tank(-FLUSH * dt)
        self.nozzle:fill_tank((DRAW + FLUSH) * dt, valley.dye_at(surface))
        if reel.ticks() % 3 == 0 then
            local cut = points[#points]
            for index = #points, 1, -1 do
                cut = points[index].y < surface.point.y and points[index] or cut
            end
            local how = { color = valley.dye_at(surface):lerp("white", 0.4) }
            reel.effect.play("effects/skim.effect", cut:with { y = surface.point.y }, how)
        end
    end
    local tank = self.nozzle:tank()
    local paint = tank.level > 0 and tank.color or reel.color("#485060")
    self.entity:tint_node("Core", paint)
    self.intake.color = paint
    self.rope.color = self.is_drawing and paint or "#2c3348"
    cues.pump(tank, self.is_drawing)
end

---Takes a push, in newton seconds, at a point of the world. The springs bring it back.
function Ship:throw(impulse, point)
    local springs, change = self.springs, impulse / MASS
    local twist = (point - self.entity.position):normalized():cross(change) * 0.5
    springs.x.velocity = springs.x.velocity + change.x
    springs.y.velocity = springs.y.velocity + change.y
    springs.z.velocity = springs.z.velocity + change.z
    springs.yaw.velocity = springs.yaw.velocity + twist.y + reel.random(-2, 2)
    springs.pitch.velocity = springs.pitch.velocity + twist.x + change.y * 0.2
    springs.roll.velocity = springs.roll.velocity - twist.z + change.x * 0.5
end

---A collision that keeps the momentum of both. Returns the change in the other's velocity.
function Ship:collide(position, velocity, mass)
    local normal = (self.entity.position - position):normalized()
    local closing = math.max((velocity - self:velocity()):dot(normal), 4)
    local impulse = normal * (1.5 * closing / (1 / MASS + 1 / mass))
    self:throw(impulse, position:lerp(self.entity.position, 0.5) + { 0, 0.3, 0 })
    return -impulse / mass
end

function Ship:damage(amount)
    self.hull, self.hurt = math.max(self.hull - amount, 0), reel.time()
    self.entity:play_effect("effects/struck.effect", { scale = 0.7 + amount / 20 })
    reel.input.rumble { seconds = 0.2 }
end

---It falls into the water, burning.
function Ship:wreck()
    self.nozzle.spraying = false
    self.entity:add_body { type = "dynamic", mass = MASS, velocity = self:velocity() }
    self.entity.spin = { 1, 0.5, 4 }
    self.entity:tint_node("Core", "#202020")
    self.entity:play_effect("builtin:explosion", { scale = 1.6 })
    self.entity:play_effect("builtin:smoke", { scale = 2 })
    self.intake.visible = false
end

return Ship
