-- Where a bot goes. Each behaviour is a coroutine, and the first whose `when` holds is running.

local arsenal = require("arsenal")

local BADLY_HURT = 35
local RETREAT_PAUSE = 4
local WORTH_A_DETOUR = 6

---@param bot Bot
local function walk_to(bot, goal, within)
    return bot.fighter.body:walk_to(goal, { within = within, speed = bot.fighter:speed() })
end

---@param bot Bot
local function is_out(bot)
    return bot.fighter.died or bot.match.winner
end

local function rest()
    reel.wait(0.1)
end

---@param bot Bot
local function sees_foe(bot)
    return bot.foe and bot.foe.age < 0.4 and not bot.foe.heard
end

---Circles the foe at the distance that suits its weapon, and changes side now and then.
---@param bot Bot
local function fight(bot)
    local fighter, body = bot.fighter, bot.fighter.body
    local side = reel.random() < 0.5 and 1 or -1
    local changed, patience = reel.time(), 1
    while bot.foe do
        local way = (bot.foe.position - body.position):with { y = 0 }
        local range = arsenal[fighter.slot].range
        local dodge = way:normalized():cross { y = side }
        if way:length() > range or body:trip().stuck_time > 0.5 then
            body:go_to(bot.foe.position, { speed = fighter:speed() * 0.7 })
            dodge = dodge * 0.7
        else
            body:halt()
            local backing = way:length() < range / 2 and 0.8 or 0
            dodge = (dodge - way:normalized() * backing):normalized()
        end
        local is_free = body:strafe(dodge * fighter:speed() * bot.skill.strafe)
        if reel.time() - changed > (is_free and patience or 0.4) then
            side, changed, patience = -side, reel.time(), reel.random(1, 1.7)
        end
        reel.wait()
    end
end

---In a fight it goes only for what is near, unless it has nothing to fire.
---@param bot Bot
local function has_errand(bot)
    local fighter, errand = bot.fighter, bot.errand
    local is_busy = sees_foe(bot) and fighter:can_fire(fighter.slot)
    local furthest = is_busy and WORTH_A_DETOUR or math.huge
    return errand and errand.position:distance(fighter.body.position) < furthest
end

---@param bot Bot
local function fetch(bot)
    local pickup, body, vault = assert(bot.errand), bot.fighter.body, bot.match.vault
    if vault.holds(pickup.position) and not reel.nav.distance(body.position, pickup.position) then
        walk_to(bot, vault.terminal:to_world { -0.5, 0, 1.2 }, 0.8)
        bot.wants_use = true
        reel.wait(0.8)
    end
    while bot.errand == pickup do
        local has_way = body:go_to(pickup.position, { speed = bot.fighter:speed() })
        local is_there = body.position:distance(pickup.position) < 0.9
        if is_there or not has_way or body:trip().stuck_time > 1 then
            bot.empty[pickup], bot.errand = reel.time() + 5, nil
        end
        reel.wait(0.1)
    end
end

---@param bot Bot
local function is_losing(bot)
    local may_run = reel.time() > bot.retreated + RETREAT_PAUSE
    return bot.fighter.health < BADLY_HURT and bot.foe and may_run
end

---@param bot Bot
local function retreat(bot)
    local feet = bot.fighter.body.position
    if bot.errand and bot.errand.kind == "health" then
        fetch(bot)
    else
        walk_to(bot, reel.nav.cover(feet, assert(bot.foe).position, 14) or feet, 0.6)
    end
    bot.retreated = reel.time()
end

---@param bot Bot
local function knows_foe(bot)
    return bot.foe
end

---@param bot Bot
local function hunt(bot)
    local foe = assert(bot.foe)
    walk_to(bot, foe.position + foe.velocity * 0.3, 1.5)
    bot.fighter.body:forget(foe.entity)
end

---@param bot Bot
local function roam(bot)
    local feet = bot.fighter.body.position
    walk_to(bot, reel.nav.random_point(feet, 30) or bot.match.starts[1].position, 1.5)
end

---The engine passes a behaviour its entity, and these take its bot.
local function of_bot(step)
    return function(body)
        return step(body.data.bot)
    end
end

return {
    { name = "out", when = of_bot(is_out), run = rest },
    { name = "retreat", when = of_bot(is_losing), run = of_bot(retreat) },
    { name = "fetch", when = of_bot(has_errand), run = of_bot(fetch) },
    { name = "fight", when = of_bot(sees_foe), run = of_bot(fight) },
    { name = "hunt", when = of_bot(knows_foe), run = of_bot(hunt) },
    { name = "roam", run = of_bot(roam) },
}
