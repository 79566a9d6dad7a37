-- A tape: where each car was, twenty times a second. Replays and ghosts are played from one.

local RATE = 20
-- A position, a rotation, the steering and the throttle.
local POSE = "<fffi2i2i2i2bb"
local POSE_SIZE = string.packsize(POSE)
local UNIT = 32767
-- Between two frames further apart than this, the car was rescued.
local JUMP = 12

---@class Pose
---@field position reel.vec3
---@field rotation reel.quat
---@field velocity reel.vec3
---@field steer number
---@field throttle number

---@class Tape
---@field frames string[] Each holds a pose for each car.
local Tape = {}
Tape.__index = Tape

---@param frames? string[]
function Tape.new(frames)
    return setmetatable({ frames = frames or {} }, Tape)
end

local function whole(value, unit)
    return math.floor(reel.clamp(value, -1, 1) * unit + 0.5)
end

---Adds a frame if one is due.
---@param racers Racer[]
function Tape:record(racers, time)
    if time * RATE < #self.frames - 0.01 then
        return
    end
    local poses = {}
    for index, racer in ipairs(racers) do
        local at, turn, pedals = racer.car.position, racer.car.rotation, racer.pedals
        local x, y, z, w =
            whole(turn.x, UNIT), whole(turn.y, UNIT), whole(turn.z, UNIT), whole(turn.w, UNIT)
        local steer, throttle =
            whole(pedals.steer, 127), whole(pedals.throttle - (pedals.brake or 0), 127)
        poses[index] = POSE:pack(at.x, at.y, at.z, x, y, z, w, steer, throttle)
    end
    table.insert(self.frames, table.concat(poses))
end

function Tape:length()
    return (#self.frames - 1) / RATE
end

local function unpack_pose(frame, car)
    local x, y, z, i, j, k, w, steer, throttle = POSE:unpack(frame, (car - 1) * POSE_SIZE + 1)
    return reel.vec3(x, y, z),
        reel.quat(i / UNIT, j / UNIT, k / UNIT, w / UNIT),
        steer / 127,
        throttle / 127
end

---@return Pose
function Tape:pose(car, time)
    local place = reel.clamp(time * RATE, 0, #self.frames - 1)
    local index = math.floor(place)
    local from, from_turn, steer, throttle = unpack_pose(self.frames[index + 1], car)
    local to, to_turn = unpack_pose(self.frames[index + 2] or self.frames[index + 1], car)
    if from:distance(to) > JUMP then
        to, to_turn = from, from_turn
    end
    return {
        position = from:lerp(to, place - index),
        rotation = from_turn:lerp(to_turn, place - index),
        velocity = (to - from) * RATE,
        steer = steer,
        throttle = throttle,
    }
end

---A tape of one car, from a time to the end. Also returns how long before that time it begins.
function Tape:cut(car, time)
    local first, frames = math.floor(math.max(time, 0) * RATE), {}
    for index = first + 1, #self.frames do
        table.insert(frames, self.frames[index]:sub((car - 1) * POSE_SIZE + 1, car * POSE_SIZE))
    end
    return Tape.new(frames), time - first / RATE
end

---A tape of one car, as a line of hexadecimal digits for each frame.
function Tape:to_text()
    local lines = {}
    for index, frame in ipairs(self.frames) do
        lines[index] = ("%02x"):rep(POSE_SIZE):format(frame:byte(1, -1))
    end
    return table.concat(lines, "\n")
end

---@return Tape? tape Nothing if the text is not what `to_text` writes.
function Tape.from_text(text)
    local frames = {}
    for line in text:gmatch("%S+") do
        local frame = line:gsub("%x%x", function(digits)
            return string.char(tonumber(digits, 16))
        end)
        local x, y, z = POSE:unpack(frame .. ("\0"):rep(POSE_SIZE))
        local is_near = math.abs(x) + math.abs(y) + math.abs(z) < 1e5
        if #line ~= 2 * POSE_SIZE or #frame ~= POSE_SIZE or not is_near then
            return nil
        end
        table.insert(frames, frame)
    end
    return #frames > 1 and Tape.new(frames) or nil
end

return Tape
