-- Siphon: draw up the colour of the water, and spray it at what glows in that colour.

local Powers = require("powers")
local Serpent = require("serpent")
local Ship = require("ship")
local Sight = require("sight")
local Swarm = require("swarm")
local chase = require("chase")
local cues = require("cues")
local draw_cockpit = require("cockpit")
local pilot = require("pilot")
local pulses = require("pulses")
local rail = require("rail")
local spectrum = require("spectrum")
local valley = require("valley")

local SWARMS = {
    { colors = { "r", "g", "r", "g", "r", "g" }, radius = 7, spin = 0.4, rest = 3 },
    {
        colors = { "r", "g", "b", "r", "g", "b", "r", "g", "b" },
        radius = 8.5,
        spin = -0.55,
        rest = 1.8,
    },
    {
        colors = { "rg", "b", "gb", "r", "rb", "g", "rgb", "b", "rg", "gb" },
        radius = 9.5,
        spin = 0.7,
        rest = 1.2,
    },
}
local BOSS_PACE = 11

---@class Flight
---@field ship Ship
---@field sight Sight
---@field powers Powers
---@field pulses Pulse[]
---@field swarm? Swarm
---@field serpent? Serpent
---@field stage string
---@field score integer
---@field best? integer
---@field began number
---@field ended? number
---@field soaked number When the spray last did harm.
---@field wasted number When it last hit an enemy and did none.
---@field outcome? "won"|"lost"

---@type Flight
local round

local function best_score(score)
    if reel.is_demo() then
        return score
    end
    local best =
        math.max(math.tointeger(tonumber(reel.save.read_text("best_score") or "")) or 0, score)
    reel.save.write_text("best_score", best .. "\n")
    return best
end

local function finish(outcome)
    if outcome == "won" then
        round.score = round.score + 20 * math.floor(round.ship.hull)
    else
        round.ship:wreck()
    end
    round.outcome, round.ended, round.best = outcome, reel.time(), best_score(round.score)
    rail.goal = outcome == "won" and rail.CRUISE or 0
    cues.finish(outcome)
    print(("%s: %d points in %.1f s"):format(outcome, round.score, round.ended - round.began))
end

local function campaign()
    for index, plan in ipairs(SWARMS) do
        round.stage = ("SWARM %d OF %d"):format(index, #SWARMS)
        reel.wait(index == 1 and 1 or 2)
        round.swarm = Swarm.new(plan, round.ship)
        reel.wait_until(function()
            return #round.swarm.guardians == 0
        end)
        round.swarm:remove()
        round.swarm = nil
    end
    round.stage, rail.goal = "THE SERPENT", BOSS_PACE
    reel.sound.music("music/serpent.mid", { fade = 2 })
    reel.wait(1.5)
    round.serpent = Serpent.new()
end

local function soak_enemies()
    for _, hit in ipairs(round.ship.nozzle:stream_hits()) do
        local enemy = hit.entity
        if enemy and enemy:exists() and enemy:has_tag("enemy") then
            if spectrum.soak(enemy.data.health, hit.color, hit.amount) == 0 then
                round.wasted = reel.time()
            elseif reel.time() - round.soaked > 0.07 then
                round.soaked, enemy.data.paint = reel.time(), hit.color
                cues.play(
                    "soak",
                    2 - math.min(spectrum.total(enemy.data.health) / enemy.data.health.full, 1)
                )
            end
        end
    end
end

local function play(dt)
    local ship, sight = round.ship, round.sight
    ship:fly(reel.input.vector("move_x", "move_y"), dt)
    ship:siphon(dt)
    ship:point_at(sight)
    ship.nozzle.spraying = reel.input.down("fire")
    round.powers:command(ship, sight:predict(0.3))
    soak_enemies()
end

function reel.load()
    valley.build()
    cues.define()
    reel.input.capture_mouse()
    reel.switch_level("flight")
end

function reel.enter_level()
    rail.reset()
    valley.begin()
    cues.begin()
    local ship = Ship.new()
    chase.begin(ship)
    round = {
        ship = ship,
        sight = Sight.new(ship),
        powers = Powers.new(),
        pulses = {},
        stage = "",
        score = 0,
        began = reel.time(),
        soaked = -1,
        wasted = -1,
    }
    reel.start(campaign)
end

function reel.tick(dt)
    round.sight:tick(dt)
    rail.tick(dt)
    valley.tick()
    if round.outcome ~= "lost" then
        play(dt)
    end
    if round.swarm then
        round.swarm:tick(round, dt)
    end
    if round.serpent and #round.serpent.links > 0 then
        round.serpent:tick(round, dt)
    end
    pulses.tick(round, dt)
    round.powers:tick(round.ship, dt)
    chase.tick(round.ship)
    if not round.outcome and round.ship.hull == 0 then
        finish("lost")
    elseif not round.outcome and round.serpent and #round.serpent.links == 0 then
        finish("won")
    end
end

function reel.draw()
    if reel.input.pressed("restart") then
        reel.set_paused(false)
        reel.switch_level("flight")
    elseif reel.input.pressed("pause") then
        reel.set_paused(not reel.paused())
    end
    reel.sound.set_bus("music", { volume = reel.paused() and 0.3 or 0.8, fade = 0.3 })
    if round then
        draw_cockpit(round)
    end
end

function reel.demo()
    pilot(round)
end
