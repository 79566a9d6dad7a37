-- Theft, the police, jail, and the fear that it spreads.

local dice = require("rules.dice")
local folk = require("rules.folk")
local names = require("rules.names")
local news = require("rules.news")
local state = require("rules.state")
local town = require("rules.town")
local trips = require("rules.trips")

local PATROL_REACH = 320
local THIEF = { months = 12, grudge = 0.05, fear = 0 }
local OPPONENT = { months = 48, grudge = 0.8, fear = 0.04 }
local FEAR_LEFT_AFTER_A_MONTH = 0.97

local justice = {}

---@return Building? jail One with a free cell, unless all are full.
function justice.find_cell()
    local free = -state.prisoners
    for _, station in ipairs(town.all("safety")) do
        free = free + town.kind(station).cells
        if free > 0 then
            return station
        end
    end
end

local function lock_up(citizen, jail, sentence)
    folk:employ(citizen.id)
    folk:stir(citizen.id, "jailing", -sentence.grudge)
    citizen.sentence, citizen.unit, citizen.income = sentence.months, "prisoner", 0
    citizen.is_thief = sentence == THIEF or nil
    citizen.protesting, citizen.school = nil, nil
    state.prisoners = state.prisoners + 1
    state.fear = math.min(state.fear + sentence.fear, 1)
    citizen.trip = trips.stay(citizen.id, jail, "jail")
    local values = { name = names.of(citizen.id) }
    local text = sentence == THIEF and reel.tr("{name} has been jailed for theft.", values)
        or reel.tr("{name} has been jailed by decree.", values)
    news.report("jailed", text, { person = citizen.id, building = jail.id })
end

---Jails somebody without a trial.
---@param citizen Citizen
---@param jail Building
function justice.jail(citizen, jail)
    lock_up(citizen, jail, OPPONENT)
end

---@param citizen Citizen
function justice.release(citizen)
    citizen.sentence, citizen.is_thief, citizen.unit = nil, nil, "idler"
    state.prisoners = state.prisoners - 1
    local text = reel.tr("{name} is free again.", { name = names.of(citizen.id) })
    news.report("released", text, { person = citizen.id })
end

---@param citizen Citizen
function justice.serve_month(citizen)
    citizen.sentence = citizen.sentence - 1
    folk:set(citizen.id, "liberty", 0)
    folk:set(citizen.id, "work", 0)
    if citizen.sentence <= 0 or not town.all("safety")[1] then
        justice.release(citizen)
    end
end

local function steal(citizen, cover)
    local victim = dice.pick(state.living)
    if victim == citizen.id or not state.citizens[victim] then
        return
    end
    state.tally.crimes = state.tally.crimes + 1
    folk:stir(victim, "robbery", -0.18)
    news.report("crime", reel.tr("{name} has been robbed.", { name = names.of(victim) }), {
        person = victim,
    })
    local jail = justice.find_cell()
    if jail and dice.rolls(cover * (0.9 - 0.8 * folk:get(citizen.id, "cunning"))) then
        lock_up(citizen, jail, THIEF)
    end
end

---Sets how safe and free somebody feels. The poor and dishonest may steal.
---@param citizen Citizen
---@param home Building?
---@param wealth number Their need for income.
function justice.live(citizen, home, wealth)
    local id, cover, curfew = citizen.id, home and home.cover or 0, state.policies.curfew
    folk:set(id, "safety", 0.6 + 0.35 * cover + 0.1 * curfew - 0.04 * state.stats.crime)
    folk:set(id, "liberty", state.liberty - 0.18 * cover)
    local temptation = 0.65 - folk:get(id, "honesty")
    if temptation > 0 then
        local chance = 0.11 * temptation * (0.5 + folk:get(id, "temper")) * (1.1 - wealth)
        if dice.rolls(chance * (1 - 0.5 * cover) * (1 - 0.4 * curfew)) then
            steal(citizen, cover)
        end
    end
end

function justice.pass_month()
    local population, policies = math.max(state.stats.population, 1), state.policies
    for _, building in ipairs(state.buildings) do
        local cover = 0
        for _, station in ipairs(town.all("safety")) do
            local nearness = math.max(1.15 - town.distance(station, building) / PATROL_REACH, 0)
            cover = cover + nearness * station.output / population
        end
        building.cover = math.min(cover, 1)
    end
    state.fear = state.fear * FEAR_LEFT_AFTER_A_MONTH
    state.liberty = 0.76
        + state.airtime * (policies.propaganda == 1 and -0.12 or 0.2)
        - 0.25 * policies.curfew
        - 0.5 * state.fear
        - (state.next_election and 0 or 0.2)
end

return justice
