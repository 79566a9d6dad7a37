-- The rules of a deathmatch: who is in it, hits, scores, respawns and its end.

local Fighter = require("fighter")
local Vault = require("vault")
local barrels = require("barrels")
local figure = require("figure")
local pickups = require("pickups")
local zones = require("zones")

local TIME_LIMIT = 300
local SHORTEST_DEATH, LONGEST_DEATH = 1.2, 4.6
local OWN_BLAST_SHARE = 0.5
local EXPOSURE_IN_THE_DARK = 0.25

---Something for players to be told of.
---@class News
---@field kind "hit"|"kill"|"end"
---@field by Fighter
---@field victim? Fighter
---@field hit? reel.weapon_hit

---@class Match
---@field fighters Fighter[]
---@field pickups Pickup[]
---@field vault Vault
---@field starts reel.entity[]
---@field is_dark fun(point: reel.vec3): boolean
---@field frag_limit integer
---@field time_left number
---@field news News[] What has happened in this tick.
---@field blasts reel.vec3[] Where barrels have blown up in this tick.
---@field winner? Fighter
---@field ended? number
local Match = {}
Match.__index = Match

---@return Match
function Match.new(frag_limit)
    barrels.note_homes()
    return setmetatable({
        fighters = {},
        pickups = pickups.lay_out(),
        vault = Vault.new(),
        starts = reel.find_all("start"),
        is_dark = zones.tagged("dark"),
        frag_limit = frag_limit,
        time_left = TIME_LIMIT,
        news = {},
        blasts = {},
    }, Match)
end

---A start that is far from everyone, with a little chance in it.
function Match:safest_start()
    local best, best_room = self.starts[1], 0
    for _, start in ipairs(self.starts) do
        local room = math.huge
        for _, fighter in ipairs(self.fighters) do
            room = math.min(room, start.position:distance(fighter.body.position))
        end
        room = room * reel.random(0.6, 1)
        if room > best_room then
            best, best_room = start, room
        end
    end
    return best
end

---@return Fighter
function Match:join(name, color)
    local fighter = Fighter.new(name, color)
    fighter:respawn(self:safest_start())
    table.insert(self.fighters, fighter)
    fighter.number = #self.fighters
    figure.dress(fighter, fighter.number)
    return fighter
end

---@return Fighter[] best_first
function Match:ranking()
    local ranking = table.move(self.fighters, 1, #self.fighters, 1, {})
    table.sort(ranking, function(one, other)
        return one.frags > other.frags or (one.frags == other.frags and one.deaths < other.deaths)
    end)
    return ranking
end

function Match:finish()
    local winner, seconds = self:ranking()[1], TIME_LIMIT - self.time_left
    self.winner, self.ended = winner, reel.time()
    table.insert(self.news, { kind = "end", by = winner })
    print(("%s wins with %d frags after %.0f s"):format(winner.name, winner.frags, seconds))
end

---@param hit reel.weapon_hit
function Match:apply(hit)
    local victim, by = Fighter.of(hit.entity), Fighter.of(hit.shooter)
    if not victim or not by or victim.died or victim.shield > 0 or self.winner then
        return
    end
    table.insert(self.news, { kind = "hit", by = by, victim = victim, hit = hit })
    if not victim:hurt(hit.damage * (victim == by and OWN_BLAST_SHARE or 1)) then
        return
    end
    victim:die(by, hit)
    victim.body:play_sound("death", { vary = 0.2 })
    if by ~= victim then
        by.frags, by.streak = by.frags + 1, by.streak + 1
    end
    table.insert(self.news, { kind = "kill", by = by, victim = victim, hit = hit })
    reel.log_event("died", victim.body.position)
    reel.log_event("scored", by.body.position)
    if by.frags >= self.frag_limit then
        self:finish()
    end
end

---@param fighter Fighter
function Match:tend(fighter)
    if not fighter.died then
        local is_hidden = self.is_dark(fighter.body.position) and not fighter.orders.flashlight
        fighter.body.exposure = is_hidden and EXPOSURE_IN_THE_DARK or 1
        return
    end
    local wait = fighter.orders.jump and SHORTEST_DEATH or LONGEST_DEATH
    if reel.time() - fighter.died > wait and not self.winner then
        fighter:respawn(self:safest_start())
    end
end

---Give every fighter its orders first.
function Match:tick(dt)
    self.news, self.blasts = {}, {}
    for _, hit in ipairs(reel.weapon.hits()) do
        self:apply(hit)
        self.blasts[#self.blasts + 1] = barrels.apply(hit)
    end
    for _, fighter in ipairs(self.fighters) do
        if self.winner then
            fighter.orders = {}
        end
        self:tend(fighter)
        fighter:tick(dt)
        figure.animate(fighter)
    end
    pickups.tick(self.pickups, self.fighters, dt)
    self.vault:tick(self.fighters, dt)
    if not self.winner then
        self.time_left = math.max(self.time_left - dt, 0)
        if self.time_left == 0 then
            self:finish()
        end
    end
end

return Match
