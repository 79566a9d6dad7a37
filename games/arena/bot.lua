-- A bot gives a fighter its orders. This file is its eyes and hands; behaviours.lua is its legs. It
-- learns of foes only from its senses, and of an empty pad only by seeing it.

local arsenal = require("arsenal")
local behaviours = require("behaviours")

local vec3 = reel.vec3

local CHEST, FEET = vec3(0, 1.15, 0), vec3(0, 0.2, 0)
local THINKING_INTERVAL = 0.4
local DEATH_TIME = 3.2

---@class Skill
---@field reaction number Seconds.
---@field turn number Radians a second.
---@field wobble number How far its aim strays, in radians.
---@field lag number How many seconds its aim trails a foe that moves.
---@field strafe number The share of its speed with which it dodges.

---@type table<string, Skill>
local SKILLS = {
    easy = { reaction = 0.6, turn = 3.5, wobble = 0.06, lag = 0.11, strafe = 0.5 },
    normal = { reaction = 0.4, turn = 5.5, wobble = 0.045, lag = 0.07, strafe = 0.75 },
    hard = { reaction = 0.22, turn = 9, wobble = 0.028, lag = 0.035, strafe = 0.95 },
}

---@class Bot
---@field fighter Fighter
---@field match Match
---@field skill Skill
---@field foe? reel.memory
---@field errand? Pickup What it most wants to fetch.
---@field empty table<Pickup, number> Until when it takes each pad to be empty.
---@field wants_use boolean
---@field retreated number When it last ran away.
---@field phase number Keeps its wobble apart from the others'.
---@field thinking reel.task
local Bot = { SKILLS = SKILLS }
Bot.__index = Bot

---@param fighter Fighter
---@param match Match
---@param skill Skill
---@return Bot
function Bot.new(fighter, match, skill)
    local self = setmetatable({ fighter = fighter, match = match, skill = skill, empty = {} }, Bot)
    self.phase, self.retreated = reel.random(0, 100), -math.huge
    fighter.body.data.bot = self
    fighter.body:add_agent { speed = fighter:speed(), turn_speed = 0 }
    fighter.body:add_senses {
        looks_for = "fighter",
        reaction_time = skill.reaction,
        memory = 6,
        mask = 1,
    }
    fighter.body:behave(behaviours)
    self.thinking = reel.every(THINKING_INTERVAL * reel.random(0.8, 1.2), function()
        self:choose_errand()
    end)
    return self
end

---Leaves the fighter to someone else.
function Bot:retire()
    self.thinking:cancel()
    self.fighter.body:behave()
    self.fighter.body:remove_agent()
    self.fighter.body:remove_senses()
end

---@param pickup Pickup
function Bot:sees_empty(pickup)
    local eye, place = self.fighter:eye(), pickup.position + CHEST
    local way = place - eye
    local is_in_view = way:length() < 2
        or (way:length() < 25 and way:normalized():dot(self.fighter.aim) > 0.4)
    return is_in_view
        and not pickup.entity.visible
        and not reel.physics.raycast(eye, place, { ignore_dynamic = true })
end

function Bot:choose_errand()
    local feet, best_worth = self.fighter.body.position, 0.008
    self.errand = nil
    for _, pickup in ipairs(self.match.pickups) do
        local way = pickup.position - feet
        local worth = pickup.goods.need(self.fighter) / (way:length() + 4 * math.abs(way.y) + 8)
        if worth > best_worth and reel.time() > (self.empty[pickup] or 0) then
            if self:sees_empty(pickup) then
                self.empty[pickup] = reel.time() + pickup.goods.delay * 0.7
            else
                self.errand, best_worth = pickup, worth
            end
        end
    end
end

---It keeps to a foe while that is in sight, and forgets one that it sees fall.
function Bot:choose_foe()
    local body = self.fighter.body
    local watched = self.foe and self.foe.visible and self.foe.entity
    for _, news in ipairs(self.match.news) do
        if news.victim == self.fighter and news.by ~= self.fighter then
            body:notice(news.by.body)
        elseif news.kind == "kill" and news.victim.body == watched then
            body:forget(news.victim.body)
        end
    end
    local kept = body.target and body:recall(body.target)
    self.foe = kept and kept.visible and kept or body:recall()
    body.target = self.foe and self.foe.entity
end

function Bot:choose_slot(distance)
    if self.fighter:can_fire(3) and distance > 5.5 then
        return 3
    end
    local is_near = distance < (self.fighter.slot == 2 and 13 or 9)
    return self.fighter:can_fire(2) and (is_near or not self.fighter:can_fire(1)) and 2 or 1
end

---Where it would shoot. Its aim is worst when a foe has only just come into sight.
---@param foe reel.memory
function Bot:line_to(foe)
    local eye, rocket_speed = self.fighter:eye(), self.fighter:gun():weapon_status().speed
    local lead = rocket_speed > 0 and 0.7 * eye:distance(foe.position) / rocket_speed or 0
    local spot = foe.position + (rocket_speed > 0 and FEET or CHEST)
    spot = spot + foe.velocity:with { y = 0 } * (foe.visible and lead - self.skill.lag or 0)
    local time = reel.time() + self.phase
    local size = self.skill.wobble * (1 + 1 / (1 + 3 * foe.time_in_sight))
    local wobble = vec3(math.sin(time * 3.1), 0.6 * math.sin(time * 2.3), math.cos(time * 4.3))
    return ((spot - eye):normalized() + wobble * size):normalized()
end

---Its aim after this tick. It turns as fast as its skill allows, and slows as it gets there.
function Bot:turn_towards(wanted, dt)
    local aim = self.fighter.aim
    local angle = math.acos(reel.clamp(aim:dot(wanted), -1, 1))
    local axis = aim:cross(wanted)
    if angle < 0.001 then
        return aim
    elseif angle > 2.5 then -- It turns round, and not head over heels.
        axis = vec3(0, axis.y < 0 and -1 or 1, 0)
    end
    local step = math.min(angle * 14, self.skill.turn) * dt
    return (reel.quat_axis_angle(axis, step) * aim):normalized()
end

---@param foe reel.memory
function Bot:is_worth_a_shot(foe, aim)
    local fighter, eye = self.fighter, self.fighter:eye()
    if
        fighter.slot == 3 and reel.physics.raycast(eye, eye + aim * 3, { ignore = fighter.body })
    then
        return false -- Its own rocket would hurt it.
    end
    return eye:distance(foe.position) < arsenal[fighter.slot].range * 3.5
end

---@return Orders
function Bot:orders(dt)
    local fighter, body = self.fighter, self.fighter.body
    if fighter.died then
        body:forget()
        self.foe = nil
        return { jump = reel.time() - fighter.died > DEATH_TIME }
    end
    self:choose_foe()
    local foe, pace = self.foe, body.velocity:with { y = 0 }
    local wanted = pace:length() > 1 and pace:normalized() or fighter.aim
    if foe and foe.age < 1.5 then
        wanted = self:line_to(foe)
    end
    local aim = self:turn_towards(wanted, dt)
    local orders =
        { aim = aim, use = self.wants_use, flashlight = self.match.is_dark(body.position) }
    body.gaze, self.wants_use = aim, false
    if foe and foe.visible then
        orders.slot = self:choose_slot(body.position:distance(foe.position))
        orders.fire = aim:dot(wanted) > 0.99 and self:is_worth_a_shot(foe, aim)
    else
        orders.reload = fighter:gun().rounds < fighter:gun():weapon_status().clip / 2
    end
    return orders
end

return Bot
