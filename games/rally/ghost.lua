-- The best lap of a venue in a class, which is saved, and a see-through car that drives it again.

local Tape = require("tape")
local garage = require("garage")

local HEADING = "rally ghost 1"

---@class Ghost
---@field save string
---@field time? number
---@field lead number How long before the lap its tape begins.
---@field tape? Tape
---@field entity reel.entity
local Ghost = {}
Ghost.__index = Ghost

function Ghost:adopt(model, time, lead, tape)
    self.time, self.lead, self.tape = time, lead, tape
    self.entity.model = "models/" .. model.id .. ".glb"
end

---@param venue Venue
function Ghost.new(venue, class)
    local self = setmetatable({ save = ("ghost_%s_%d"):format(venue.id, class), lead = 0 }, Ghost)
    self.entity = reel.spawn {
        name = "ghost",
        color = "#bfe6ff55",
        glow = "#28506e",
        no_shadow = true,
        hidden = true,
    }
    local text = not reel.is_demo() and reel.save.read_text(self.save) or ""
    local id, time, lead, frames =
        text:match("^" .. HEADING .. "%s+(%a+) (%d+%.%d+) (%d+%.%d+)%s(.*)")
    local model, tape = garage.find(id), frames and Tape.from_text(frames)
    if model and tape then
        self:adopt(model, tonumber(time), tonumber(lead), tape)
    end
    return self
end

---Takes the lap that a player has just finished, if it is the best. Returns whether it was.
---@param racer Racer
---@param tape Tape
function Ghost:offer(racer, tape)
    local standing = racer.standing
    if self.time and self.time <= standing.last_lap then
        return false
    end
    local ended = standing.time - (standing.finished and 0 or standing.lap_time)
    local lap, lead = tape:cut(racer.index, math.max(ended - standing.last_lap, 0))
    self:adopt(racer.model, standing.last_lap, lead, lap)
    if not reel.is_demo() then
        local facts = ("%s %.4f %.4f"):format(racer.model.id, standing.last_lap, lead)
        reel.save.write_text(self.save, ("%s\n%s\n%s\n"):format(HEADING, facts, lap:to_text()))
    end
    return true
end

---@param standing reel.standing That of the player whom it races.
function Ghost:tick(standing)
    local is_shown = self.tape ~= nil and not standing.finished and standing.lap_time < self.time
    if is_shown then
        local pose = self.tape:pose(1, standing.lap_time + self.lead)
        self.entity.position, self.entity.rotation = pose.position, pose.rotation
    end
    self.entity.visible = is_shown
end

return Ghost
