-- Coming and going: births, weddings, deaths, immigrants and emigrants.

local dice = require("rules.dice")
local factions = require("rules.factions")
local folk = require("rules.folk")
local homes = require("rules.homes")
local jobs = require("rules.jobs")
local ledger = require("rules.ledger")
local names = require("rules.names")
local news = require("rules.news")
local state = require("rules.state")
local town = require("rules.town")
local trips = require("rules.trips")

local EXPERT_FEE, MONTHS_BEFORE_HIRING = 300, 4
local MOST_IMMIGRANTS_A_MONTH = 2.5
-- A death below this age, in poor health, is blamed on the ruler.
local UNTIMELY_AGE = 60

local lives = {}

---Makes a citizen of somebody who is in the population.
---@param id integer
---@param schooling number
---@param place Building Where they appear.
---@return Citizen
function lives.enrol(id, schooling, place)
    local citizen = {
        id = id,
        unit = folk:age(id) < 1 and "infant" or "idler",
        schooling = schooling,
        faction = factions.choose(id),
        income = 0,
        means = 0,
        happiness = 0.6,
        support = 0.55,
        trip = trips.stay(id, place, "home"),
    }
    state.citizens[id] = citizen
    table.insert(state.living, id)
    return citizen
end

local function strike_off(id, fate)
    state.prisoners = state.prisoners - (state.citizens[id].sentence and 1 or 0)
    state.citizens[id], state.emigrants[id] = nil, fate == "emigrated" or nil
    state.living = folk:living()
    trips.forget(id)
end

local function mourn(id)
    local age = math.floor(folk:age(id))
    if age < UNTIMELY_AGE and folk:get(id, "health") < 0.35 then
        folk:stir(id, "grief", -0.5)
    end
    strike_off(id, "died")
    state.tally.deaths = state.tally.deaths + 1
    local text = reel.tr("{name} has died, aged {age}.", { name = names.of(id), age = age })
    news.report("died", text, { person = id })
end

---@param citizen Citizen
function lives.starve(citizen)
    folk:remove(citizen.id)
    mourn(citizen.id)
end

---@type table<string, fun(id: integer, other: integer)>
local HANDLERS = { died = mourn }

function HANDLERS.born(id, mother)
    lives.enrol(id, 0, town.find(folk:person(mother).home) or state.buildings[1])
    state.tally.births = state.tally.births + 1
    local values = { name = names.of(id), mother = names.of(mother) }
    news.report("born", reel.tr("{name} was born to {mother}.", values), { person = id })
end

function HANDLERS.married(id, other)
    homes.review(state.citizens[id])
    local values = { name = names.of(id), other = names.of(other) }
    news.report("married", reel.tr("{name} has married {other}.", values), { person = id })
end

---@param years number
function lives.pass_time(years)
    folk:advance(years)
    local events = folk:events()
    for _, event in ipairs(events) do
        HANDLERS[event.kind](event.person, event.other)
    end
    if events[1] then
        state.living = folk:living()
    end
end

---Somebody leaves for good, with their household, unless one of it is in jail.
---@param citizen Citizen
---@return boolean has_left
function lives.emigrate(citizen)
    local household = folk:household(citizen.id)
    for _, id in ipairs(household) do
        if state.citizens[id].sentence then
            return false
        end
    end
    for _, id in ipairs(household) do
        folk:remove(id)
        strike_off(id, "emigrated")
    end
    local text = reel.tr("{name} has given up on the island.", { name = names.of(citizen.id) })
    news.report("emigrated", text, { person = citizen.id })
    return true
end

---@param schooling? number By chance, if it is left out.
---@return Citizen
function lives.immigrate(schooling)
    local id = folk:add { age = dice.between(18, 24) + dice.between(0, 12) }
    schooling = schooling or dice.rolls(0.3) and jobs.SCHOOLING[1] or 0
    local citizen = lives.enrol(id, schooling, town.all("cargo")[1] or state.buildings[1])
    news.report("arrived", reel.tr("{name} has come to stay.", { name = names.of(id) }), {
        person = id,
    })
    return citizen
end

local function hire_expert()
    for _, workplace in ipairs(town.all("jobs")) do
        local unit = jobs.unit_of(workplace)
        local fee, pays_enough = EXPERT_FEE * unit.schooling, jobs.wage(unit) >= state.usual_pay
        local is_wanted = fee > 0 and workplace.unfilled >= MONTHS_BEFORE_HIRING
        if is_wanted and pays_enough and state.treasury >= fee then
            folk:employ(lives.immigrate(jobs.SCHOOLING[unit.schooling]).id, workplace.id)
            ledger.book("other", -fee)
            return
        end
    end
end

function lives.pass_month()
    if state.policies.experts == 1 then
        hire_expert()
    end
    local open = state.vacancies[1] + state.vacancies[2] / 3 - state.tally.idlers / 2
    local pull = reel.clamp(5 * (state.stats.happiness - 0.42), 0, 1)
    local expected = math.min(0.2 + open / 8, MOST_IMMIGRANTS_A_MONTH) * pull
    for _ = 1, math.floor(expected * state.policies.immigration + dice.between(0, 1)) do
        lives.immigrate()
    end
end

return lives
