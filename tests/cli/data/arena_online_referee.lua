-- Added to Arena's main.lua on every machine of a match online. Each prints what it saw, and a
-- client quits after the match.

-- luacheck: globals Client Fighter Match, read globals client match
---@diagnostic disable: undefined-global, duplicate-set-field

local FIRST_STEP, SETTLING_TIME = 45, 4
local tick, draw, demo_orders = reel.tick, reel.draw, Client.demo_orders
local last_shots, was_dead = {}, {}
local age, ended, place, stride = 0, nil, nil, nil

local function say(...)
    print(table.concat({ ... }, " "))
end

-- It stands, steps forward, and then fights with each weapon in turn.
function Client:demo_orders()
    age = age + 1
    if age <= FIRST_STEP then
        return { move = age == FIRST_STEP and self.me.aim or nil }
    end
    local orders = demo_orders(self)
    orders.slot = (self.me.number + math.floor(age / 240)) % 3 + 1
    return orders
end

local respawn = Fighter.respawn
function Fighter:respawn(start)
    respawn(self, start)
    self.has = { true, true, true }
end

-- Two clients might never meet, so with one bot they begin face to face, and it far away.
local safest_start, starts = Match.safest_start, 0
function Match:safest_start()
    starts = starts + 1
    if client or reel.settings.number("bots") > 1 or starts == 1 then
        return safest_start(self)
    end
    local side = starts % 2
    return reel.spawn { position = { -3, 0, 3.5 + 6 * side }, rotation = { yaw = math.pi * side } }
end

local function note_shot(fighter)
    if fighter.has_fired and fighter.orders.shot then
        local seed = fighter.orders.shot.seed
        last_shots[fighter.name .. fighter:gun().weapon] = { seed = seed, tick = reel.ticks() }
        say("fired", fighter.name, seed, reel.ticks())
    end
end

local function report_hit(word, hit)
    local by, victim = hit.shooter:exists() and hit.shooter.data.fighter, hit.entity.data.fighter
    local shot = by and last_shots[by.name .. hit.weapon]
    if shot and victim ~= by then
        local weapon = hit.weapon:match("([%w_]+)%.weapon")
        say(word, by.name, shot.seed, victim.name, weapon, reel.ticks() - shot.tick)
    end
end

local function report_state()
    for _, fighter in ipairs(match.fighters) do
        local at = fighter.died and reel.vec3() or fighter.body.position
        say("fighter", fighter.name, fighter.frags, math.ceil(fighter.health), at.x, at.y, at.z)
    end
    for _, prop in ipairs(reel.find_all()) do
        local is_prop = prop:has_tag("crate") or prop:has_tag("barrel")
        if is_prop and (client or not prop:is_awake()) then
            say("prop", prop.position.x, prop.position.y, prop.position.z)
        end
    end
end

local function tick_client(dt)
    local own = client.me
    for _, hit in ipairs(reel.weapon.hits()) do
        local victim = hit.entity and hit.entity:exists() and hit.entity.data.fighter
        if victim and not victim.died and victim.shield == 0 and not match.winner then
            report_hit("saw", hit)
        end
    end
    if own and place and not own.died and not match.winner then
        say("corrected", own.body.position:distance(place))
    end
    stride = own and own.body.position
    tick(dt)
    if own then
        note_shot(own)
    end
end

local function tick_server(dt)
    tick(dt)
    for _, news in ipairs(match.news) do
        if news.kind == "hit" then
            report_hit("counted", news.hit)
        elseif news.kind == "end" then
            say("ended", reel.ticks())
        end
    end
    for _, fighter in ipairs(match.fighters) do
        note_shot(fighter)
        if fighter.died and not was_dead[fighter] then
            say("died", fighter.name, reel.ticks())
        elseif was_dead[fighter] and not fighter.died then
            say("respawned", fighter.name, reel.ticks())
        end
        was_dead[fighter] = fighter.died
    end
end

function reel.tick(dt)
    if client then
        tick_client(dt)
    else
        tick_server(dt)
    end
    ended = ended or match.winner and reel.ticks()
    if ended and reel.ticks() == ended + SETTLING_TIME * 60 then
        report_state()
        if client then
            reel.quit()
        end
    end
end

function reel.draw()
    draw()
    local own = client and client.me
    place = own and not own.died and own.body.position
    if own and (age == FIRST_STEP - 1 or age == FIRST_STEP) then
        say("strode", (own.body.position - stride):dot(own.aim))
    end
end
