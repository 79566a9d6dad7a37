-- The demo's player. It presses what a person would, on the advice of one of the engine's drivers.

local Items = require("items")

local input = reel.input

local BROWSE_TIME, RESULT_TIME, REPLAY_TIME, PATIENCE = 1, 7, 20, 4

local autopilot = {}

local entered, has_raced, moving_at = 0, false, 0

function autopilot.enter_level()
    entered, moving_at = reel.time(), reel.time()
    input.let_go("move_x")
    input.let_go("throttle")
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
function autopilot.race(race)
    has_raced = true
    local racer = race.players[1]
    if racer.standing.finished then
        if race.is_complete and reel.time() - race.ended > RESULT_TIME then
            input.tap("item")
        end
        return
    end
    racer.car:add_driver { advises = true, skill = 1, greed = racer.item and 0 or 0.8 }
    local advice = racer.car:driver_pedals()
    input.hold("move_x", advice.steer)
    input.hold("throttle", advice.throttle - advice.brake)
    if Items.is_worth_using(racer) then
        input.tap("item")
    end
    moving_at = racer.car:vehicle().speed > 5 and reel.time() or moving_at
    if race.clock > PATIENCE and reel.time() - moving_at > PATIENCE then
        moving_at = reel.time()
        input.tap("rescue")
    end
end

function autopilot.replay()
    if reel.time() - entered > REPLAY_TIME then
        input.tap("confirm")
    end
end

return autopilot
