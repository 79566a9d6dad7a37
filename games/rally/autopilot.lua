-- The demo's player. It presses what a person would, on the advice of one of the engine's drivers.

local Items = require("items")

local input = reel.input

local BROWSE_TIME, RESULT_TIME, REPLAY_TIME, PATIENCE = 1, 7, 20, 4

local autopilot = {}

local entered, has_raced, moving_at = 0, false, {}

function autopilot.enter_level()
    entered, moving_at = reel.time(), {}
    for player = 1, math.max(reel.net.players(), 1) do
        input.let_go("move_x", player)
        input.let_go("throttle", player)
    end
end

function autopilot.lobby()
    if has_raced then
        has_raced = false
        input.tap("move_y")
    elseif reel.time() - entered > BROWSE_TIME then
        input.tap("confirm")
    elseif reel.ticks() % 20 == 0 then
        input.tap("move_x")
    end
end

---@param race Race
---@param racer Racer
local function drive(race, racer)
    local player = assert(racer.player)
    racer.car:add_driver { advises = true, skill = 1, greed = racer.item and 0 or 0.8 }
    local advice = racer.car:driver_pedals()
    input.hold("move_x", advice.steer, player)
    input.hold("throttle", advice.throttle - advice.brake, player)
    if Items.is_worth_using(racer) then
        input.tap("item", player)
    end
    if racer.car:vehicle().speed > 5 then
        moving_at[player] = reel.time()
    elseif race.clock > PATIENCE and reel.time() - (moving_at[player] or entered) > PATIENCE then
        moving_at[player] = reel.time()
        input.tap("rescue", player)
    end
end

---@param race Race
function autopilot.race(race)
    has_raced = true
    for player = 1, math.max(reel.net.players(), 1) do
        if not race.players[player].standing.finished then
            drive(race, race.players[player])
        end
    end
    if race.is_complete and reel.time() - race.ended > RESULT_TIME then
        input.tap("item")
    end
end

function autopilot.replay()
    if reel.time() - entered > REPLAY_TIME then
        input.tap("confirm")
    end
end

return autopilot
