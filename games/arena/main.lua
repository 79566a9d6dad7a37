-- Arena: a deathmatch against bots. This file sets up a match, and gives each fighter a driver.

local Bot = require("bot")
local Camera = require("camera")
local Client = require("client")
local Fighter = require("fighter")
local Hud = require("hud")
local Match = require("match")
local audio = require("audio")
local figure = require("figure")
local player = require("player")
local server = require("server")
local wire = require("wire")

-- stylua: ignore
local NAMES = {
    "Bolt", "Iris", "Ragna", "Spike", "Nemo", "Ada", "Cog", "Lens",
    "Ulf", "Riot", "Brine", "Vega", "Rivet", "Blink", "Thora",
}
-- How long the scores are shown before the next match can begin, and before a demo's does.
local SHORTEST_END, DEMO_END = 1.5, 6
-- In a demo, a player who touches the controls has them for this long.
local DEMO_PATIENCE = 2

---@type Match, Camera, Hud
local match, camera, hud
---None on a dedicated server, nor on a client until the server has given it one.
---@type Fighter?
local me
---@type table<Fighter, Bot>
local bots
---Only on a machine that has joined a server.
---@type Client?
local client
local last_touched = -DEMO_PATIENCE

local function add_bots()
    local difficulty = reel.settings.text("difficulty")
    for number = 1, math.floor(reel.clamp(reel.settings.number("bots"), 1, #NAMES)) do
        local mixed = number % 2 == 0 and "hard" or "easy"
        local skill = Bot.SKILLS[difficulty == "mixed" and mixed or difficulty]
        local fighter = match:join(NAMES[number], figure.color(#match.fighters + 1))
        bots[fighter] = Bot.new(fighter, match, skill or Bot.SKILLS.normal)
    end
end

local function choose_my_driver()
    if not me then
        return
    end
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
    if reel.net.is_online() then
        wire.define()
        reel.view.publish_flag("online", true)
    end
    reel.switch_level("station")
end

---@param fighter Fighter
local function play_as(fighter)
    me = fighter
    fighter.body:add_tag("player")
    player.look_along(fighter.aim)
    camera, hud = Camera.new(fighter), Hud.new(match, fighter)
    reel.input.capture_mouse()
end

function reel.enter_level()
    reel.load_scene("level.scene")
    me = nil
    if reel.net.machine() > 1 then
        audio.begin()
        client = Client.new()
        match = client.match
        return
    end
    reel.nav.build { character = Fighter.CHARACTER, center = { 0, 0.5, 2 }, size = { 46, 7.5, 54 } }
    audio.begin()
    match, bots = Match.new(math.max(math.floor(reel.settings.number("frag_limit")), 1)), {}
    local name = reel.net.is_online() and "Host" or "You"
    local mine = not reel.net.is_dedicated() and match:join(name, figure.color(1))
    add_bots()
    if mine then
        play_as(mine)
    end
    if reel.net.is_online() then
        server.begin(match, bots)
    end
end

---@param joined Client
local function follow_server(joined, dt)
    if not joined:tick(dt) then
        me = nil
        return reel.switch_level("station")
    end
    if joined.me and joined.board and not me and #match.fighters > 1 then
        play_as(joined.me)
    end
    if me then
        hud:read_news()
        audio.tick()
    end
end

function reel.tick(dt)
    if client then
        return follow_server(client, dt)
    elseif reel.net.is_online() then
        server.listen(match, bots)
    end
    choose_my_driver()
    for _, fighter in ipairs(match.fighters) do
        local bot = bots[fighter]
        fighter.orders = bot and bot:orders(dt)
            or fighter.machine and server.orders(fighter)
            or player.orders(fighter, match.vault)
    end
    match:tick(dt)
    if reel.net.is_online() then
        server.tell(match)
    end
    if me then
        hud:read_news()
        audio.tick()
    end
    if me and ((bots[me] and not me.died) or me.born == reel.time()) then
        player.look_along(me.aim)
    end
    local since_end = match.ended and reel.time() - match.ended or 0
    local is_unattended = reel.is_demo() or not me
    local wants_more = reel.input.pressed("confirm") or (is_unattended and since_end > DEMO_END)
    if wants_more and since_end > SHORTEST_END then
        reel.switch_level("station")
    end
end

function reel.draw()
    if me then
        camera:update(reel.delta_time())
        hud:draw(camera.fov)
    end
end

function reel.receive(name)
    if name == "new_match" and not client then
        reel.switch_level("station")
    end
    if me then
        camera:read_settings()
    end
end
