-- The host's side of a match online. It runs all the rules, and takes orders from its clients.

local Bot = require("bot")
local figure = require("figure")
local wire = require("wire")

local net = reel.net

local MOST_FIGHTERS = 32
local LONGEST_QUIET = 1
-- A client has yet to hear of a bump or a blast, so its shot may start this far from where its eyes
-- were in the last so many ticks of life.
local LEEWAY, REMEMBERED_TICKS = 2.5, 30

local server = {}

---The name of each machine that plays. It lasts from match to match.
---@type table<integer, string>
local guests = {}
---@type reel.entity
local board
---@type reel.entity[]
local panes

---A fighter whose player has gone, or gone quiet: the one of this name, or any if there is no room.
---@param match Match
local function abandoned(match, name)
    local spare
    for _, fighter in ipairs(match.fighters) do
        local is_quiet = fighter.machine and reel.time() - fighter.heard > LONGEST_QUIET
        if (fighter.is_abandoned or is_quiet) and fighter.name == name then
            return fighter
        end
        spare = fighter.is_abandoned and fighter or spare
    end
    return #match.fighters >= MOST_FIGHTERS and spare or nil
end

---@param match Match
---@param bots table<Fighter, Bot>
local function seat(match, bots, machine)
    local fighter = abandoned(match, guests[machine])
    if fighter then
        if bots[fighter] then
            bots[fighter]:retire()
        end
        bots[fighter], fighter.is_abandoned = nil, nil
        for _, gun in ipairs(fighter.guns) do
            gun.rounds = gun:weapon_status().clip -- As the client's own begin.
        end
    else
        fighter = match:join(guests[machine], figure.color(#match.fighters + 1))
        net.share(fighter.body, "fighter")
    end
    fighter.machine, fighter.heard, fighter.eyes = machine, reel.time(), {}
    net.set_pilot(fighter.body, machine)
end

---@param match Match
---@param bots table<Fighter, Bot>
local function leave_to_a_bot(match, bots, machine)
    for _, fighter in ipairs(match.fighters) do
        if fighter.machine == machine then
            fighter.machine, fighter.is_abandoned = nil, true
            bots[fighter] = Bot.new(fighter, match, Bot.SKILLS.normal)
        end
    end
end

---@param match Match
---@param bots table<Fighter, Bot>
function server.begin(match, bots)
    board, panes = reel.spawn {}, wire.panes()
    net.share(board, "match")
    for _, crate in ipairs(reel.find_all("crate")) do
        net.share(crate, "crate")
    end
    for _, fighter in ipairs(match.fighters) do
        net.share(fighter.body, "fighter")
    end
    for machine in pairs(guests) do
        seat(match, bots, machine)
    end
    server.tell(match) -- They may be sent before the match's first tick.
end

---@param match Match
---@param bots table<Fighter, Bot>
function server.listen(match, bots)
    for _, event in ipairs(net.events()) do
        if event.kind == "joined" then
            guests[event.machine] = event.name ~= "" and event.name or "Guest " .. event.machine
            seat(match, bots, event.machine)
        elseif event.kind == "left" then
            guests[event.machine] = nil
            leave_to_a_bot(match, bots, event.machine)
        end
    end
end

---@param fighter Fighter
---@param origin reel.vec3
local function may_shoot_from(fighter, origin)
    -- On its own screen, one that has died runs on until it hears.
    local run = fighter.died and (reel.time() - fighter.died) * fighter:speed() or 0
    for _, eye in ipairs(fighter.eyes) do
        if eye:distance(origin) <= LEEWAY + run then
            local cover = reel.physics.raycast(eye, origin, { ignore = fighter.body, mask = 1 })
            if not (cover and cover.entity and cover.entity.body == "static") then
                return true
            end
        end
    end
    return false
end

---@param fighter Fighter
---@return Orders
function server.orders(fighter)
    local last, orders = fighter.orders, wire.unpack(net.command(fighter.body))
    fighter.heard = orders and reel.time() or fighter.heard
    orders = orders or { flashlight = last.flashlight, slot = fighter.slot }
    if not fighter.died then
        table.insert(fighter.eyes, 1, fighter:eye())
        fighter.eyes[REMEMBERED_TICKS + 1] = nil
    end
    if orders.shot and not may_shoot_from(fighter, orders.shot.origin) then
        orders.shot.origin = fighter:eye()
    end
    -- A gun's rate is no whole number of ticks, so it may be ready one later here.
    if last.shot and not (fighter.has_fired or orders.shot or last.is_retry) then
        orders.shot, orders.is_retry = last.shot, true
    end
    return orders
end

local function set_all(entity, values)
    for name, value in pairs(values) do
        net.set(entity, name, value == true and 1 or value or 0)
    end
end

---@param fighter Fighter
local function show(fighter)
    local body, aim = fighter.body, fighter.aim
    set_all(body, {
        yaw = math.atan(aim.x, aim.z),
        pitch = math.asin(reel.clamp(aim.y, -1, 1)),
        run_x = body.velocity.x,
        run_z = body.velocity.z,
        shots = net.get(body, "shots") + (fighter.has_fired and 1 or 0),
        number = fighter.number,
        health = math.ceil(fighter.health),
        armour = math.ceil(fighter.armour),
        frags = fighter.frags,
        deaths = fighter.deaths,
        streak = fighter.streak,
        dead = fighter.died ~= nil,
        shield = fighter.shield > 0,
        light = fighter:gun().light_on,
        slot = fighter.slot,
        has_2 = fighter.has[2],
        has_3 = fighter.has[3],
        ammo_1 = fighter.guns[1].ammo,
        ammo_2 = fighter.guns[2].ammo,
        ammo_3 = fighter.guns[3].ammo,
    })
end

---All hear of a kill, but only those whom it concerns of a hit.
---@param news News
local function spread(news)
    local by, victim = news.by, assert(news.victim)
    local text = ("%d %d %s"):format(by.number, victim.number, news.hit.weapon)
    if news.kind == "kill" then
        return net.call("kill", { text = text })
    end
    for _, fighter in ipairs { by, victim ~= by and victim or nil } do
        if fighter.machine then
            net.call("hit", { text = text, machine = fighter.machine })
        end
    end
end

---Call it after each tick of the match.
---@param match Match
function server.tell(match)
    for _, fighter in ipairs(match.fighters) do
        show(fighter)
    end
    for _, news in ipairs(match.news) do
        if news.victim then
            spread(news)
        end
    end
    for _, barrel in ipairs(reel.find_all("barrel")) do
        if net.master(barrel) == 0 then
            net.share(barrel, "barrel")
        end
    end
    local shown = 0
    for index, pickup in ipairs(match.pickups) do
        shown = shown + wire.bit(index, pickup.entity.visible)
    end
    for _, place in ipairs(match.blasts) do
        net.call("blast", { text = ("%.2f %.2f %.2f"):format(place.x, place.y, place.z) })
    end
    local shattered = 0
    for index, pane in ipairs(panes) do
        shattered = shattered + wire.bit(index, pane:is_shattered())
    end
    set_all(board, {
        time_left = math.ceil(match.time_left),
        frag_limit = match.frag_limit,
        winner = match.winner and match.winner.number or 0,
        vault = math.ceil(match.vault.time_left),
        pickups = shown,
        panes = shattered,
    })
end

return server
