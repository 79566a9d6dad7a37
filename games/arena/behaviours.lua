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
local function roam(bot)
    local feet = bot.fighter.body.position
    walk_to(bot, reel.nav.random_point(feet, 30) or bot.match.starts[1].position, 1.5)
end

---@param bot Bot
local function open_vault(bot)
    local terminal = bot.match.vault.terminal
    walk_to(bot, terminal:to_world { -0.5, 0, 1.2 }, 0.8)
    bot.wants_use = true
    reel.wait(0.8)
    bot.wants_use = false
end

---@param bot Bot
local function fetch(bot)
    local pickup, body, vault = assert(bot.errand), bot.fighter.body, bot.match.vault
    if vault.holds(pickup.position) and not reel.nav.distance(body.position, pickup.position) then
        open_vault(bot)
    end
    while bot.errand == pickup and body.position:distance(pickup.position) > 0.9 do
        if
            not body:go_to(pickup.position, { speed = bot.fighter:speed() })
            or body:trip().stuck_time > 1
        then
            break
        end
        reel.wait(0.1)
    end
    if bot.errand == pickup then
        bot.empty[pickup], bot.errand = reel.time() + 5, nil
    end
end

---Circles the foe at the distance that suits its weapon, and changes side now and then.
---@param bot Bot
local function fight(bot)
    local fighter, body = bot.fighter, bot.fighter.body
    local side, change_at = reel.random() < 0.5 and 1 or -1, 0
    while bot.foe do
        local way = (bot.foe.position - body.position):with { y = 0 }
        local ahead, range = way:normalized(), arsenal[fighter.slot].range
        local speed = fighter:speed() * bot.skill.strafe
        local dodge = ahead:cross { y = side }
        if way:length() > range or body:trip().stuck_time > 0.5 then
            body:go_to(bot.foe.position, { speed = fighter:speed() * 0.7 })
            dodge = dodge * 0.7
        else
            body:halt()
            dodge = (dodge - ahead * (way:length() < range / 2 and 0.8 or 0)):normalized()
        end
        local is_free = body:strafe(dodge * speed)
        if reel.time() > change_at - (is_free and 0 or 0.9) then
            side, change_at = -side, reel.time() + reel.random(1, 1.7)
        end
        reel.wait(0)
    end
end

---@param bot Bot
local function hunt(bot)
    local foe = assert(bot.foe)
    walk_to(bot, foe.position + foe.velocity * 0.3, 1.5)
    bot.fighter.body:forget(foe.entity)
end

---@param bot Bot
---@return table[]
return function(bot)
    local fighter, retreated = bot.fighter, -RETREAT_PAUSE

    local function retreat()
        local cover = reel.nav.cover(fighter.body.position, assert(bot.foe).position, 14)
        if bot.errand and bot.errand.kind == "health" then
            fetch(bot)
        elseif cover then
            walk_to(bot, cover, 0.6)
        end
        retreated = reel.time()
    end

    local function is_out()
        return fighter.died or bot.match.winner
    end

    local function is_losing()
        return fighter.health < BADLY_HURT and bot.foe and reel.time() > retreated + RETREAT_PAUSE
    end

    local function sees_foe()
        return bot.foe and bot.foe.age < 0.4 and not bot.foe.heard
    end

    local function has_errand()
        local is_near = bot.errand
            and bot.errand.position:distance(fighter.body.position) < WORTH_A_DETOUR
        return is_near or (bot.errand and not (sees_foe() and fighter:can_fire(fighter.slot)))
    end

    local function with_bot(run)
        return function()
            bot.wants_use = false
            run(bot)
        end
    end

    return {
        {
            name = "out",
            when = is_out,
            run = function()
                fighter.body:halt()
                reel.wait(0.1)
            end,
        },
        { name = "retreat", when = is_losing, run = with_bot(retreat) },
        { name = "fetch", when = has_errand, run = with_bot(fetch) },
        { name = "fight", when = sees_foe, run = with_bot(fight) },
        {
            name = "hunt",
            when = function()
                return bot.foe
            end,
            run = with_bot(hunt),
        },
        { name = "roam", run = with_bot(roam) },
    }
end
