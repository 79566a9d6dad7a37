local check = require("check")
local equal, near, refuses = check.equal, check.near, check.refuses

local function ticks_taken(action, ...)
    local start = reel.ticks()
    action(...)
    return reel.ticks() - start
end

local function check_timers()
    equal(ticks_taken(reel.wait, reel.after(1, tostring)), 60)
    local times, start = {}, reel.ticks()
    local beat = reel.every(0.25, function(task)
        times[#times + 1] = reel.ticks() - start
        if #times == 3 then
            task:cancel()
        end
    end)
    reel.after(0.1, error):cancel()
    local owner = reel.spawn()
    reel.after(0.1, error):stop_with(owner)
    owner:remove()
    reel.wait(1.5)
    equal(table.concat(times, " "), "15 30 45")
    assert(beat.done)
end

local function check_coroutines()
    equal(ticks_taken(reel.wait), 1)
    equal(ticks_taken(reel.wait, 0.5), 30)
    equal(ticks_taken(reel.wait_until, reel.ticks), 0)
    local goal = reel.ticks() + 7
    equal(
        ticks_taken(reel.wait_until, function()
            return reel.ticks() == goal
        end),
        7
    )
    local sleeper = reel.start(function(seconds)
        reel.wait(seconds)
        error("it was cancelled")
    end, 0.1)
    sleeper:cancel()
    reel.set_time_scale(0.5)
    equal(ticks_taken(reel.wait, 0.5), 60)
    reel.set_time_scale(1)
end

local function check_tweens()
    local values, ended = { x = 0, y = 0 }, 0
    reel.tween(values, { x = 10, y = 10 }, 1, "linear"):on_done(function()
        ended = ended + 1
    end)
    reel.wait(0.5)
    reel.wait()
    near(values.x, 5)
    reel.tween(values, { y = -1 }, 0.1)
    reel.wait(0.6)
    equal(values.x, 10)
    equal(values.y, -1)
    equal(ended, 1)

    local box = reel.spawn()
    reel.wait(
        reel.tween(box, { position = { 0, 3, 0 }, scale = 2, color = "black" }, 0.2, "out_back")
    )
    equal(box.position, reel.vec3(0, 3, 0))
    equal(box.scale, reel.vec3(2))
    equal(box.color, reel.color(0, 0, 0))
    local turning = reel.tween(box, { rotation = { yaw = 1 } })
    reel.wait(0.1)
    box:remove()
    equal(ticks_taken(reel.wait, turning), 0)
    equal(reel.ease("in_quad", 0.5), 0.25)
end

local entered

function reel.enter_level(name)
    entered = name
end

local function check_levels()
    reel.after(0.1, error)
    reel.switch_level("cave")
    reel.wait(0.5)
    equal(entered, "cave")
end

refuses("reel.wait(1)", "reel.wait works only in a function that reel.start runs")
refuses("reel.after(print, 1)", "reel.after: expected seconds, from 0 up, got function")
refuses("reel.every(1)", "reel.every: expected a function, got nil")
refuses("reel.tween({ x = 0 }, { y = 1 })", "reel.tween: y: expected the target to hold")
refuses("reel.tween({ x = 0 }, { x = 1 }, 1, 'out_bakc')", "(did you mean 'out_back'?)")

reel.start(function()
    check_timers()
    check_coroutines()
    check_tweens()
    check_levels()
    print("ok")
end):persist()
