-- A fighter's state and rules. It does what its orders say, and does not know whether a player or a
-- bot gives them.

local arsenal = require("arsenal")

local vec3 = reel.vec3

local SPEED, SWIM_SPEED = 6.2, 3.8
local GRAVITY = 19.6
local ARMOUR_SHARE = 2 / 3
local SHIELD_TIME = 2
-- A client goes on shooting until it hears that it has died.
local LAST_WORDS = 1
-- Online, limbs fall differently on each machine, so they stop neither shots nor fighters.
local CORPSES, NOT_CORPSES = 4, 0xfffffffb
local STEP_NOISE, STEP_TICKS = 9, 20
local FLASHLIGHT =
    { angle = 0.85, shadows = true, offset = { 0, 0.1, 0.63 }, beam = 0.05, intensity = 36 }

---A shot as a client made it, for the server to make again.
---@class Shot
---@field origin reel.vec3
---@field direction reel.vec3
---@field seed integer
---@field kicked boolean

---What a fighter is to do in one tick.
---@class Orders
---@field move? reel.vec3 Level, and no longer than 1. A bot's agent moves it instead.
---@field aim? reel.vec3
---@field jump? boolean
---@field rise? number From -1 to 1, in water.
---@field fire? boolean
---@field shot? Shot Online, in place of `fire`.
---@field is_retry? boolean That shot is the last tick's.
---@field reload? boolean
---@field use? boolean
---@field slot? integer The weapon to take out.
---@field flashlight? boolean

---@class Fighter
---@field name string
---@field color string
---@field body reel.entity
---@field guns reel.entity[] One for each of the arsenal, whether it has that or not.
---@field has boolean[]
---@field slot integer
---@field orders Orders
---@field aim reel.vec3
---@field health number
---@field armour number
---@field shield number The seconds for which a newcomer cannot be hurt, unless it shoots.
---@field frags integer
---@field deaths integer
---@field streak integer
---@field born number
---@field last_hurt? number
---@field died? number When it died, while it is dead.
---@field killer? Fighter
---@field has_fired boolean In this tick.
---@field number integer Its place in the order of joining.
---@field machine? integer On a server, the client that gives its orders.
---@field heard? number When that client last did.
---@field eyes? reel.vec3[] Where its eyes have lately been, the latest first.
---@field is_abandoned? boolean That client has left.
---@field pace? reel.vec3 On a client, how fast another's fighter runs.
---@field told? table On a client, what the server last said of its guns.
local Fighter = { EYES = vec3(0, 1.62, 0), CHARACTER = { radius = 0.4, jump_height = 1.15 } }
Fighter.__index = Fighter

---@return Fighter
function Fighter.new(name, color)
    local self = setmetatable({ name = name, color = color, frags = 0, deaths = 0 }, Fighter)
    self.body = reel.spawn {
        name = name,
        model = "models/fighter.glb",
        character = Fighter.CHARACTER,
        data = { fighter = self },
    }
    self.guns = {}
    for slot in ipairs(arsenal) do
        self.guns[slot] = reel.spawn { parent = self.body, light = FLASHLIGHT }
    end
    return self
end

---The fighter whose body this is, if it is one.
---@return Fighter?
function Fighter.of(entity)
    return entity and entity:exists() and entity.data.fighter or nil
end

---@param start reel.entity
function Fighter:respawn(start)
    local body = self.body
    body:end_ragdoll()
    body:set_layers(1, NOT_CORPSES)
    body:teleport(start.position)
    body.rotation, body.velocity, body.exposure = start.rotation, vec3(), 1
    body:add_tag("fighter")
    for slot, gun in ipairs(self.guns) do
        gun.weapon = "weapons/" .. arsenal[slot].name .. ".weapon"
        gun.holstered, gun.light_on = slot ~= 1, false
    end
    self.has, self.slot, self.orders, self.aim = { true, false, false }, 1, {}, start:forward()
    self.health, self.armour, self.shield, self.streak = 100, 0, SHIELD_TIME, 0
    self.born, self.died, self.killer = reel.time(), nil, nil
    reel.effect.play("effects/appear.effect", start.position, { color = self.color })
end

function Fighter:eye()
    return self.body.position + Fighter.EYES
end

function Fighter:gun()
    return self.guns[self.slot]
end

function Fighter:can_fire(slot)
    return self.has[slot] and self.guns[slot].rounds + self.guns[slot].ammo > 0
end

function Fighter:is_swimming()
    return reel.water.depth(self.body.position) > 1.1
end

function Fighter:speed()
    return self:is_swimming() and SWIM_SPEED or SPEED
end

function Fighter:take_out(slot)
    if self.has[slot] and slot ~= self.slot then
        self:gun().holstered = true
        self.guns[slot].holstered = false
        self.slot = slot
    end
end

---@return boolean is_killed
function Fighter:hurt(damage)
    local stopped = math.min(self.armour, damage * ARMOUR_SHARE)
    self.armour, self.last_hurt = self.armour - stopped, reel.time()
    self.health = math.max(self.health - (damage - stopped), 0)
    return self.health == 0
end

---@param killer Fighter
---@param hit { direction: reel.vec3, point: reel.vec3, splash?: boolean }
function Fighter:die(killer, hit)
    self.died, self.killer, self.deaths = reel.time(), killer, self.deaths + 1
    self.body:remove_tag("fighter")
    self.body.exposure = 0
    self:gun().light_on = false
    local push = hit.splash and (hit.direction + { y = 0.7 }) * 330 or hit.direction * 170
    if reel.net.is_online() then
        self.body:set_layers(CORPSES, NOT_CORPSES)
    end
    self.body:ragdoll { impulse = push, point = hit.point }
end

function Fighter:swim(dt)
    local body, rise = self.body, self.orders.rise or 0
    local is_at_rim = rise > 0 and body:footing().wall and reel.water.depth(body.position) < 1.6
    if is_at_rim then
        body.velocity = body.velocity:with { y = 8.5 }
    elseif rise > 0 or not body:is_grounded() then
        local upwards = reel.approach(body.velocity.y, rise * 3.5 - 0.9, 25 * dt)
        body.velocity = body.velocity:with { y = upwards + GRAVITY * dt }
    end
end

function Fighter:move(dt)
    local body, orders = self.body, self.orders
    body:face(self.aim:with { y = 0 })
    if orders.move then
        body:walk(orders.move:limited(1) * self:speed())
    end
    if self:is_swimming() then
        self:swim(dt)
    elseif orders.jump then
        body:jump()
    end
    if
        reel.ticks() % STEP_TICKS == 0
        and body:is_grounded()
        and body.velocity:length() > SPEED / 2
    then
        reel.senses.noise(body.position, { source = body, radius = STEP_NOISE })
    end
end

function Fighter:work_gun()
    local orders = self.orders
    self:take_out(orders.slot or (self:can_fire(self.slot) and self.slot or 1))
    local gun = self:gun()
    gun.light_on = not self.died and orders.flashlight or false
    local shot = orders.shot
    if shot then
        if self.machine and gun:weapon_status().ready then
            reel.net.rewind(self.machine) -- A client aims at where it sees the others.
        end
        self.has_fired = gun:fire {
            origin = shot.origin,
            direction = shot.direction,
            seed = shot.seed,
            kicked = shot.kicked,
            shooter = self.body,
        }
        reel.net.restore()
    elseif orders.reload then
        gun:reload()
    elseif orders.fire then
        self.has_fired = gun:fire { origin = self:eye(), direction = self.aim, shooter = self.body }
    end
end

function Fighter:tick(dt)
    self.shield = self.has_fired and 0 or math.max(self.shield - dt, 0)
    self.has_fired = false
    if not self.died then
        self.aim = self.orders.aim or self.aim
        self:move(dt)
        self:work_gun()
    elseif self.machine and reel.time() - self.died < LAST_WORDS then
        self:work_gun()
    end
end

return Fighter
