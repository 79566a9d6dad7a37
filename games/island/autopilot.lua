-- The demo: the rules' own player governs, while this clicks through the interface.

local flow = require("flow")
local game = require("rules.game")
local inspector = require("screens.inspector")
local kit = require("screens.kit")
local session = require("session")

local SCENARIO = "landfall"

local autopilot = {}

---@type reel.task?
local touring

local function click(name, seconds)
    if kit.places[name] then
        reel.input.point(kit.places[name])
        reel.input.tap("mouse:left")
    end
    reel.wait(seconds)
end

local function meet_someone()
    local people = game.people()
    inspector.visit(people[reel.random_int(1, #people)])
    reel.input.tap("zoom_in")
    reel.wait(4)
    click("about 2", 4)
    click("about 1", 0.2)
    click("deselect", 0.2)
    reel.input.tap("go_home")
end

local function read_almanac()
    click("almanac", 2)
    click("series happiness", 2)
    click("close", 0.2)
end

local function tour()
    reel.wait(3)
    click("answer 2", 1)
    while not game.state.outcome do
        click("speed 1", 0.2)
        meet_someone()
        click("speed 3", 25)
        read_almanac()
    end
end

local function close_elections()
    while not game.state.outcome or session.page == "election" do
        reel.wait(3)
        click("go on", 0)
    end
    print(("%s in %d"):format(game.state.outcome, game.state.year))
    reel.wait(8)
    autopilot.start()
end

function autopilot.start()
    flow.play(SCENARIO)
    game.demo()
    if touring then
        touring:cancel()
    end
    touring = reel.start(tour)
    reel.start(close_elections)
end

return autopilot
