-- Meadow: herd the sheep into the pen before the clock runs out.

local Ram = require("ram")
local Shepherd = require("shepherd")
local autopilot = require("autopilot")
local draw_hud = require("hud")
local flock = require("flock")
local scenery = require("scenery")
local sounds = require("sounds")

local vec3 = reel.vec3

local TIME_LIMIT = 60
local GROUPS = {
    { centre = vec3(0.5, 0, -2), count = 5 },
    { centre = vec3(-11, 0, -1), count = 3 },
    { centre = vec3(11, 0, 2), count = 4 },
}

---@class Round
---@field shepherd Shepherd
---@field sheep Sheep[]
---@field ram Ram
---@field has_begun boolean The clock waits for the player.
---@field time_left number
---@field time_taken? number
---@field best? number
---@field ended? number
---@field outcome? "won"|"lost"

---@type Round
local round

local function best_time(seconds)
    if reel.is_demo() then
        return seconds
    end
    local best = math.min(tonumber(reel.save.read_text("best_time") or "") or seconds, seconds)
    reel.save.write_text("best_time", ("%.1f\n"):format(best))
    return best
end

local function finish(outcome)
    round.outcome, round.ended = outcome, reel.time()
    round.time_taken = TIME_LIMIT - round.time_left
    round.best = outcome == "won" and best_time(round.time_taken) or nil
    round.ram:calm()
    sounds.finish(outcome)
    local penned = flock.count_penned(round.sheep)
    print(("%s: %d of %d sheep in %.1f s"):format(outcome, penned, #round.sheep, round.time_taken))
end

local function keep_score(dt)
    local acts = reel.input.move():length() > 0 or reel.input.pressed("whistle")
    if acts and not round.has_begun then
        round.has_begun = true
        round.ram:provoke(round.shepherd)
        reel.sound.music("music/herding.mid", { fade = 0.6 })
    end
    if round.has_begun and not round.outcome then
        sounds.count_down(round.time_left, dt)
        round.time_left = math.max(round.time_left - dt, 0)
        if flock.count_penned(round.sheep) == #round.sheep then
            finish("won")
        elseif round.time_left == 0 then
            finish("lost")
        end
    end
end

function reel.load()
    scenery.build()
    sounds.define()
    reel.switch_level("round")
end

function reel.enter_level()
    round = {
        shepherd = Shepherd.new(vec3(1, 0, 7.5)),
        sheep = flock.new(GROUPS),
        ram = Ram.new(vec3(7, 0, -9)),
        has_begun = false,
        time_left = TIME_LIMIT,
    }
    scenery.light()
    sounds.begin(round.shepherd)
    reel.camera.set {
        follow = round.shepherd.body.entity,
        position = { 0, 4.9, 9.8 },
        target = { 0, 2.55, 0 },
        fov = 0.92,
        smoothing = 0.25,
        cut = true,
    }
end

function reel.tick(dt)
    keep_score(dt)
    round.shepherd:tick(round.outcome, dt)
    round.ram:tick(round.shepherd, round.sheep, dt)
    flock.tick(round.sheep, round.shepherd, round.outcome, dt)
    scenery.tick(round.shepherd.body.spot, dt)
end

function reel.draw()
    if reel.input.pressed("restart") then
        reel.set_paused(false)
        reel.switch_level("round")
    elseif reel.input.pressed("pause") then
        reel.set_paused(not reel.paused())
    end
    reel.sound.set_bus("music", { volume = reel.paused() and 0.3 or 1, fade = 0.3 })
    if round then
        draw_hud(round)
    end
end

function reel.demo()
    autopilot(round)
end
