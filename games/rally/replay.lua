-- The replay of a race, from cameras beside the track. The cars are real ones that are held to the
-- tape, so they lean, smoke, sound and smash things as they did.

local Items = require("items")
local garage = require("garage")

-- Each stretch of this length has a camera, and of every three the last is a chase.
local STRETCH = 110

---@class Replay
---@field race Race
---@field cars reel.entity[]
---@field watched integer
---@field clock number
---@field shot? integer
local Replay = {}
Replay.__index = Replay

---@param race Race
function Replay.new(race)
    local watched = race.players[1] or race.racers[1]
    local self =
        setmetatable({ race = race, cars = {}, watched = watched.index, clock = 0 }, Replay)
    for index, entry in ipairs(race.entries) do
        self.cars[index] = garage.spawn(entry.model, entry.paint, index)
    end
    reel.camera.split(1)
    self:film()
    return self
end

function Replay:film()
    local car = self.cars[self.watched]
    local stretch = math.floor(car:track_place().distance / STRETCH)
    local shot = stretch * #self.cars + self.watched
    if stretch % 3 == 2 then
        car:chase { distance = 6, height = 1.9 }
    else
        local road = reel.track.at((stretch + 0.6) * STRETCH)
        local side = road.curvature > 0 and 1 or -1
        local eye = road.center
            + road.right * side * (road.width / 2 + 2)
            + { 0, 2.5 + stretch % 3 * 3, 0 }
        local target = car.position + { 0, 0.8, 0 }
        local fov = reel.clamp(13 / eye:distance(target), 0.18, 0.9)
        reel.camera.set {
            position = eye,
            target = target,
            fov = fov,
            near_clip = 0.5,
            cut = shot ~= self.shot,
        }
    end
    self.shot = shot
end

function Replay:is_over()
    return self.clock > self.race.tape:length()
end

function Replay:tick(dt)
    for index, car in ipairs(self.cars) do
        local pose = self.race.tape:pose(index, self.clock)
        if pose.position:distance(car.position) > 10 then
            car:teleport(pose.position)
        end
        car.position, car.rotation = pose.position, pose.rotation
        car.velocity, car.spin = pose.velocity, reel.vec3()
        car:drive { throttle = pose.throttle, steer = pose.steer }
    end
    for _, blast in ipairs(self.race.blasts) do
        if blast.time >= self.clock and blast.time < self.clock + dt then
            Items.show_blast(blast.position)
        end
    end
    if reel.input.pressed("move_x") then
        local step = reel.input.axis("move_x") > 0 and 1 or -1
        self.watched = (self.watched + step - 1) % #self.cars + 1
    end
    self.clock = self.clock + dt
    self:film()
end

return Replay
