-- Added to Arena's main.lua. It watches one match from outside the bots' own judgement, prints a
-- line for each fighter at the end, and quits.

-- luacheck: read globals Bot bots match
---@diagnostic disable: undefined-global, duplicate-set-field

local ANCHOR_ROPE = 1
local watched = {}
local tick = reel.tick

local function is_in_level(place)
    return math.abs(place.x) < 22 and place.z > -24 and place.z < 28 and place.y > -3
end

local function watch(fighter)
    local place, now = fighter.body.position, reel.time()
    local seen = watched[fighter] or { anchor = place, since = now, stuck = 0, out = 0, doing = {} }
    watched[fighter] = seen
    if fighter.died or place:distance(seen.anchor) > ANCHOR_ROPE then
        seen.anchor, seen.since = place, now
    elseif now - seen.since > seen.stuck then
        seen.stuck = now - seen.since
        seen.where = ("%.1f,%.1f,%.1f@%d"):format(place.x, place.y, place.z, reel.ticks())
        seen.where = seen.where .. ":" .. fighter.body.doing
    end
    seen.out = seen.out + (is_in_level(place) and 0 or 1)
    seen.doing[fighter.body.doing] = true
    if fighter.has_fired and math.abs(fighter.aim:cross(fighter.body.velocity).y) > 2.5 then
        seen.doing.strafing_shot = true
    end
end

local function skill_of(fighter)
    for name, skill in pairs(Bot.SKILLS) do
        if bots[fighter].skill == skill then
            return name
        end
    end
end

function reel.tick(dt)
    tick(dt)
    for _, fighter in ipairs(match.fighters) do
        watch(fighter)
    end
    for _, fighter in ipairs(match.winner and match.fighters or {}) do
        local seen, doing = watched[fighter], {}
        for name in pairs(seen.doing) do
            table.insert(doing, name)
        end
        local facts = { skill_of(fighter), fighter.frags, seen.out, ("%.2f"):format(seen.stuck) }
        print("fighter", table.concat(facts, " "), seen.where, table.concat(doing, ","))
        reel.quit()
    end
end
