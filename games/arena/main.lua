-- Arena: a deathmatch against bots. This file sets up a match, and joins each fighter to its driver.

local Bot = require("bot")
local Camera = require("camera")
local Fighter = require("fighter")
local Hud = require("hud")
local Match = require("match")
local player = require("player")
local sounds = require("sounds")

local NAMES = "Bolt Iris Ragna Spike Nemo Ada Cog Lens Ulf Riot Brine Vega Rivet Blink Thora"
local COLORS = { "#e8483a", "#f2c12e", "#8d5be0", "#45c25a", "#ff7fb5", "#f28422", "#e9edf0" }
local MOST_BOTS = 15
-- How long the scores are shown before the next match can begin, and before a demo's does.
local SHORTEST_END, DEMO_END = 1.5, 6
-- In a demo, a player who touches the controls has them for this long.
local DEMO_PATIENCE = 2

---@type Match, Fighter, Camera, Hud
local match, me, camera, hud
---@type table<Fighter, Bot>
local bots
local last_touched = -DEMO_PATIENCE

local function add_bots()
    local count = reel.clamp(reel.settings.number("bots"), 1, MOST_BOTS)
    local difficulty = reel.settings.text("difficulty")
    for name in NAMES:gmatch("%a+") do
        local number = #match.fighters
        if number <= count then
            local mixed = number % 2 == 0 and "hard" or "easy"
            local skill = Bot.SKILLS[difficulty == "mixed" and mixed or difficulty]
                or Bot.SKILLS.normal
            local fighter = match:join(name, COLORS[(number - 1) % #COLORS + 1])
            bots[fighter] = Bot.new(fighter, match, skill)
        end
    end
end

local function choose_my_driver()
    if player.is_active() then
        last_touched = reel.time()
    end
    local wants_bot = reel.is_demo() and reel.time() >= last_touched + DEMO_PATIENCE
    if wants_bot and not bots[me] then
        bots[me] = Bot.new(me, match, Bot.SKILLS.normal)
    elseif bots[me] and not wants_bot then
        bots[me]:retire()
        bots[me] = nil
    end
end

function reel.load()
    sounds.define()
    reel.switch_level("station")
end

function reel.enter_level()
    reel.load_scene("level.scene")
    reel.nav.build { character = Fighter.CHARACTER, center = { 0, 0.5, 2 }, size = { 46, 7.5, 54 } }
    sounds.begin()
    match, bots = Match.new(math.max(math.floor(reel.settings.number("frag_limit")), 1)), {}
    me = match:join("You", "#2f9df0")
    me.body:add_tag("player")
    player.look_along(me.aim)
    add_bots()
    camera, hud = Camera.new(me), Hud.new(match, me)
    reel.input.capture_mouse()
end

function reel.tick(dt)
    choose_my_driver()
    for _, fighter in ipairs(match.fighters) do
        local bot = bots[fighter]
        fighter.orders = bot and bot:orders(dt) or player.orders(fighter, match.vault)
    end
    match:tick(dt)
    hud:read_news()
    sounds.tick()
    if (bots[me] and not me.died) or me.born == reel.time() then
        player.look_along(me.aim)
    end
    local since_end = match.ended and reel.time() - match.ended or 0
    if
        since_end > (bots[me] and DEMO_END or SHORTEST_END)
        and (bots[me] or reel.input.pressed("confirm"))
    then
        reel.switch_level("station")
    end
end

function reel.draw()
    camera:update(reel.delta_time())
    hud:draw(camera.fov)
end

function reel.receive(name)
    if name == "new_match" then
        reel.switch_level("station")
    end
    camera:read_settings()
end
