-- Arena: a deathmatch against bots. This file sets up a match, and gives each fighter a driver.

local Bot = require("bot")
local Camera = require("camera")
local Fighter = require("fighter")
local Hud = require("hud")
local Match = require("match")
local audio = require("audio")
local player = require("player")

-- stylua: ignore
local NAMES = {
    "Bolt", "Iris", "Ragna", "Spike", "Nemo", "Ada", "Cog", "Lens",
    "Ulf", "Riot", "Brine", "Vega", "Rivet", "Blink", "Thora",
}
local COLORS = { "#e8483a", "#f2c12e", "#8d5be0", "#45c25a", "#ff7fb5", "#f28422", "#e9edf0" }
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
    local difficulty = reel.settings.text("difficulty")
    for number = 1, math.floor(reel.clamp(reel.settings.number("bots"), 1, #NAMES)) do
        local mixed = number % 2 == 0 and "hard" or "easy"
        local skill = Bot.SKILLS[difficulty == "mixed" and mixed or difficulty]
        local fighter = match:join(NAMES[number], COLORS[(number - 1) % #COLORS + 1])
        bots[fighter] = Bot.new(fighter, match, skill or Bot.SKILLS.normal)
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
    audio.define()
    reel.switch_level("station")
end

function reel.enter_level()
    reel.load_scene("level.scene")
    reel.nav.build { character = Fighter.CHARACTER, center = { 0, 0.5, 2 }, size = { 46, 7.5, 54 } }
    audio.begin()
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
    audio.tick()
    if (bots[me] and not me.died) or me.born == reel.time() then
        player.look_along(me.aim)
    end
    local since_end = match.ended and reel.time() - match.ended or 0
    local wants_more = reel.input.pressed("confirm") or (reel.is_demo() and since_end > DEMO_END)
    if wants_more and since_end > SHORTEST_END then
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
