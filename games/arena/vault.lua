-- The vault: a terminal opens its door, which never shuts anyone in.

local zones = require("zones")

local OPEN_TIME = 7
local REACH = 3
local LIFT, LIFT_SPEED = 2.9, 3.5

---@class Vault
---@field door reel.entity
---@field terminal reel.entity
---@field gui reel.gui
---@field holds fun(point: reel.vec3): boolean
---@field time_left number Until the door shuts.
local Vault = {}
Vault.__index = Vault

---@return Vault
function Vault.new()
    local self = setmetatable({ holds = zones.tagged("vault"), time_left = 0 }, Vault)
    self.door, self.terminal = assert(reel.find("Door")), assert(reel.find("Terminal"))
    local screen = reel.spawn {
        shape = "plane",
        size = { 0.92, 1, 0.69 },
        parent = self.terminal,
        position = { 0, 1.5, 0.155 },
        rotation = { pitch = math.pi / 2 },
    }
    self.gui = reel.open_gui { file = "gui/terminal.gui", entity = screen, reach = 5 }
    return self
end

---@param fighter Fighter
function Vault:is_in_reach(fighter)
    return not fighter.died and fighter.body.position:distance(self.terminal.position) < REACH
end

---@param fighters Fighter[]
function Vault:tick(fighters, dt)
    local was_open, place = self.time_left > 0, self.door.position
    self.time_left = math.max(self.time_left - dt, 0)
    for _, fighter in ipairs(fighters) do
        if fighter.orders.use and self:is_in_reach(fighter) then
            self.time_left = OPEN_TIME
        elseif place.y > 0 and self.holds(fighter.body.position) then
            self.time_left = math.max(self.time_left, 1)
        end
    end
    local is_open = self.time_left > 0
    if is_open ~= was_open then
        self.door:play_sound("door")
    end
    local height = reel.approach(place.y, is_open and LIFT or 0, LIFT_SPEED * dt)
    if height ~= place.y then
        self.door.position = place:with { y = height }
    end
    self.gui:set { open = is_open, share = self.time_left / OPEN_TIME }
end

return Vault
