-- Before a race: players join and pick cars, and the first picks the venue and with that car the
-- class.

local garage = require("garage")
local venues = require("venues")

local MOST_PLAYERS = 4

---What the players have picked. It lasts from race to race.
---@class Choices
---@field venue integer
---@field picks Model[]

---@class Lobby
---@field choices Choices
---@field cars reel.entity[]
local Lobby = {}
Lobby.__index = Lobby

local function step(list, item, by)
    for index, other in ipairs(list) do
        if other == item then
            return list[(index + by - 1) % #list + 1]
        end
    end
    return list[1]
end

---Which way a player has just pushed an axis: -1, 0 or 1.
local function nudge(action, player)
    if not reel.input.pressed(action, player) then
        return 0
    end
    reel.sound.play("synth:click", { bus = "interface" })
    return reel.input.axis(action, player) > 0 and 1 or -1
end

function Lobby:show_cars()
    for _, car in ipairs(self.cars) do
        car:remove()
    end
    self.cars = {}
    for player, model in ipairs(self.choices.picks) do
        self.cars[player] = garage.spawn(model, model.paints[1], player + 2)
        self.cars[player]:move { 0, 0.25, 0 }
    end
    reel.camera.split(#self.cars)
    self:film()
end

---@param choices Choices
function Lobby.new(choices)
    local self = setmetatable({ choices = choices, cars = {} }, Lobby)
    self:show_cars()
    reel.sound.music("music/garage.mid", { volume = 0.7 })
    return self
end

function Lobby:film()
    local angle = 0.75 + 0.35 * math.sin(reel.time() * 0.4)
    for player, car in ipairs(self.cars) do
        local eye = car.rotation * reel.vec3(-7.6 * math.sin(angle), 1.9, 7.6 * math.cos(angle))
        reel.camera.set {
            player = player,
            follow = car,
            position = eye,
            target = { 0, 0.75, 0 },
            fov = 0.66,
        }
    end
end

---Returns whether any player's car is another now.
function Lobby:pick_cars()
    local picks, has_changed = self.choices.picks, false
    for player, model in ipairs(picks) do
        local range = player == 1 and garage.MODELS or garage.of_class(picks[1].class)
        picks[player] = step(range, model, nudge("move_x", player))
        has_changed = has_changed or picks[player] ~= model
    end
    if reel.net.players() > 0 then
        return has_changed
    elseif #picks < MOST_PLAYERS and reel.input.pressed("item", #picks + 1) then
        table.insert(picks, step(garage.of_class(picks[1].class), picks[#picks], 1))
        return true
    elseif #picks > 1 and reel.input.pressed("rescue", #picks) then
        table.remove(picks)
        return true
    end
    return has_changed
end

function Lobby:tick()
    if self:pick_cars() then
        self:show_cars()
    end
    self:film()
    local turn = nudge("move_y", 1)
    if turn ~= 0 then
        self.choices.venue = (self.choices.venue + turn - 1) % #venues + 1
        reel.switch_level("lobby")
    elseif reel.input.pressed("confirm") then
        reel.switch_level("race")
    end
end

return Lobby
