-- Rally: pick a car and a track, and race five others over three laps.

local Lobby = require("lobby")
local Race = require("race")
local Replay = require("replay")
local autopilot = require("autopilot")
local draw_hud = require("hud")
local garage = require("garage")
local landscape = require("landscape")
local props = require("props")
local screens = require("screens")
local sounds = require("sounds")
local venues = require("venues")

-- How long the players have to enjoy the finish, before the results.
local RESULTS_DELAY = 2

---@type Choices
local choices = { venue = 1, picks = { garage.MODELS[1] } }
local lobby, race, replay, map

function reel.load()
    reel.surface.load("surfaces.reel")
    sounds.define()
    for player = 2, reel.net.players() do
        choices.picks[player] = garage.MODELS[1]
    end
    reel.switch_level("lobby")
end

function reel.enter_level(name)
    local venue = venues[choices.venue]
    map = landscape.build(venue)
    if name == "lobby" then
        lobby = Lobby.new(choices)
    elseif name == "race" then
        race = Race.new(venue, Race.draw_up(choices.picks[1].class, choices.picks))
    else
        replay = Replay.new(race)
    end
    props.scatter(venue)
    if reel.is_demo() then
        autopilot.enter_level()
    end
end

local function shows_results()
    return reel.level() == "race" and race.ended and reel.time() - race.ended > RESULTS_DELAY
end

function reel.tick(dt)
    if reel.level() == "lobby" then
        lobby:tick()
    elseif reel.level() == "race" then
        race:tick(dt)
    elseif replay:is_over() then
        reel.switch_level("lobby")
    else
        replay:tick(dt)
    end
end

local function anyone_pressed(action)
    for player = 1, #choices.picks do
        if reel.input.pressed(action, player) then
            return true
        end
    end
    return false
end

local function go_to(level)
    reel.set_paused(false)
    reel.switch_level(level)
end

local function run_menus()
    local is_at_rest = reel.paused() or shows_results() or reel.level() == "replay"
    if anyone_pressed("restart") then
        go_to("race")
    elseif anyone_pressed("pause") then
        reel.set_paused(not reel.paused())
    elseif is_at_rest and anyone_pressed("confirm") then
        go_to("lobby")
    elseif shows_results() and anyone_pressed("item") then
        go_to("replay")
    end
end

function reel.draw()
    if reel.level() == "lobby" then
        return screens.lobby(lobby, map)
    elseif reel.level() == "replay" then
        screens.replay(replay)
    elseif shows_results() then
        screens.results(race)
    else
        draw_hud(race, map)
    end
    if reel.paused() then
        screens.pause()
    end
    run_menus()
end

function reel.demo()
    autopilot[reel.level()](race)
end
