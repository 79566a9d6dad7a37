-- What the player sees of a fighter: through its eyes, over its shoulder, or how it died.

local Fighter = require("fighter")
local arsenal = require("arsenal")
local figure = require("figure")
local player = require("player")

local vec3 = reel.vec3

local GUN_REACH = 1.05
local KILL_CAM_DELAY = 1.1

---@class Camera
---@field fighter Fighter
---@field screens reel.gui[] The ammo screen of each gun.
---@field is_third_person boolean
---@field fov number
---@field is_inside boolean Whether it looks through the eyes now.
---@field stride number
---@field kick number
---@field pull number How far a wall has pushed the gun back.
---@field shown_death? number
local Camera = {}
Camera.__index = Camera

---@param fighter Fighter
---@return Camera
function Camera.new(fighter)
    local self =
        setmetatable({ fighter = fighter, screens = {}, stride = 0, kick = 0, pull = 0 }, Camera)
    for slot, gun in ipairs(fighter.guns) do
        local screen = reel.spawn {
            shape = "plane",
            size = { 0.08, 1, 0.053 },
            parent = gun,
            position = arsenal[slot].screen,
            rotation = { yaw = math.pi, pitch = math.pi / 2 },
        }
        self.screens[slot] = reel.open_gui { file = "gui/ammo.gui", entity = screen, manual = true }
    end
    self:read_settings()
    reel.playback.keep(4.5)
    return self
end

function Camera:read_settings()
    self.is_third_person = reel.settings.flag("third_person")
    self.fov = math.rad(reel.clamp(reel.settings.number("field_of_view"), 40, 100))
end

---The gun bobs with each stride, kicks, dips for a reload, and gives way to walls.
function Camera:place_gun(dt)
    local fighter, body = self.fighter, self.fighter.body
    local eye, forward, status = fighter:eye(), player.forward(), fighter:gun():weapon_status()
    local pace = body:is_grounded() and body.velocity:length() / 6 or 0
    local wall = reel.physics.raycast(eye, eye + forward * GUN_REACH, { ignore = body, mask = 1 })
    self.stride = self.stride + pace * 8 * dt
    self.pull = reel.approach(self.pull, wall and 1 - wall.distance / GUN_REACH or 0, 4 * dt)
    self.kick = fighter.has_fired and 0.025 * fighter.slot or self.kick * math.exp(-13 * dt)

    local lowered = 1 - status.drawn + 0.5 * math.min(math.sin(status.reloaded * math.pi) * 2, 1)
    local bob = vec3(math.sin(self.stride), -math.abs(math.cos(self.stride)), 0) * (0.008 * pace)
    local view = reel.quat_facing(forward)
    local offset = vec3(0, -0.12 * lowered, -self.kick - 0.25 * self.pull)
    local tilt = 0.6 * lowered - status.kick.y - 1.6 * self.pull
    fighter:gun().position = eye + view * (bob + offset + arsenal[fighter.slot].held)
    fighter:gun().rotation = view * reel.quat_facing { 0.02 + 0.5 * lowered, -tilt, 1 }
end

function Camera:show_ammo()
    local gun = self.fighter:gun()
    local status = gun:weapon_status()
    local share = status.reloading and status.reloaded or gun.rounds / status.clip
    self.screens[self.fighter.slot]:set {
        rounds = gun.rounds,
        share = share,
        reloading = status.reloading,
    }
end

---The last seconds again, from behind the killer.
function Camera:show_death()
    local fighter = self.fighter
    if reel.time() - fighter.died > KILL_CAM_DELAY and self.shown_death ~= fighter.died then
        self.shown_death = fighter.died
        reel.playback.play {
            ago = KILL_CAM_DELAY + 2,
            length = 2.9,
            speed = 0.8,
            follow = assert(fighter.killer).body,
            watch = fighter.body,
        }
    end
end

---Call it when everything has moved.
function Camera:update(dt)
    local fighter, body = self.fighter, self.fighter.body
    if reel.input.pressed("change_view") then
        self.is_third_person = not self.is_third_person
        reel.settings.set_flag("third_person", self.is_third_person)
    end
    local is_inside = not self.is_third_person and not fighter.died
    if is_inside ~= self.is_inside then
        local hand_over = is_inside and figure.free_guns or figure.hold_guns
        hand_over(fighter)
        self.is_inside = is_inside
    end
    local def = {
        follow = body,
        look = true,
        target = Fighter.EYES,
        fov = self.fov,
        near_clip = 0.05,
        mask = 1,
    }
    if fighter.died then
        def.target, def.distance, def.radius = vec3(0, 0.7, 0), 4, 0.25
        self:show_death()
    elseif is_inside then
        def.hide = body
        self:place_gun(dt)
    else
        local right = player.forward():cross({ y = 1 }):normalized()
        def.target, def.distance, def.radius = Fighter.EYES + right * 0.75, 2.4, 0.25
    end
    if not fighter.died then
        reel.playback.stop()
    end
    reel.camera.set(def)
    self:show_ammo()
end

return Camera
