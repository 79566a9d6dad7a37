-- A new game: the land, a town, and families of three generations who have settled in.

local calendar = require("rules.calendar")
local census = require("rules.census")
local dice = require("rules.dice")
local factions = require("rules.factions")
local fate = require("rules.fate")
local folk = require("rules.folk")
local homes = require("rules.homes")
local jobs = require("rules.jobs")
local land = require("rules.land")
local lives = require("rules.lives")
local news = require("rules.news")
local scenarios = require("rules.scenarios")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")
local trips = require("rules.trips")
local turn = require("rules.turn")

local FIRST_YEAR, SETTLING_MONTHS = 1950, 6
-- The `start` of a building is for this many people.
local USUAL_PEOPLE = 520
local BUILDING_ORDER = { "state", "services", "homes", "food", "industry" }
local EMPTY_AT_FIRST = [[buildings citizens living emigrants stock made sold earned held trends
    markups accounts books stats recent history streaks moods wages policies settings]]

local founding = {}

---Ends any game.
function founding.clear()
    for name in pairs(state) do
        state[name] = nil
    end
    folk:clear()
    trips.forget()
end

---Gives a wage, a policy and a series to whatever in the tables has none.
function founding.follow_tables()
    state.wages_set = state.wages_set or {}
    for _, unit in ipairs(tables.units) do
        state.wages[unit.name] = state.wages_set[unit.name] or unit.wage
    end
    for _, policy in ipairs(tables.policies) do
        local value = state.policies[policy.name] or policy.default
        state.policies[policy.name] = reel.clamp(value, policy.low, policy.high)
    end
    for _, id in ipairs(state.living) do
        local citizen = state.citizens[id]
        citizen.unit = tables.units[citizen.unit] and citizen.unit or "idler"
    end
    census.fill_in()
    town.index()
end

local function set_up_state(scenario)
    for name in EMPTY_AT_FIRST:gmatch("%a+") do
        state[name] = {}
    end
    for _, knob in ipairs(scenarios.SETTINGS) do
        state.settings[knob.name] = scenario[knob.name]
    end
    state.wages_set = {}
    for _, row in ipairs(scenario.wage) do
        state.wages_set[row[1]] = row[2]
    end
    for _, row in ipairs(scenario.policy) do
        state.policies[row[1]] = row[2]
    end
    for _, faction in ipairs(factions) do
        state.moods[faction.name] = 0.5
    end
    state.scenario, state.goals, state.script = scenario.name, scenario.goal, scenario.event
    state.first_year, state.day, state.clock = FIRST_YEAR, -SETTLING_MONTHS * calendar.DAYS, 0
    state.next_election = scenario.elections > 0 and scenario.elections * 12 * calendar.DAYS or nil
    state.treasury, state.prisoners, state.fear, state.scandal = 0, 0, 0, 0
    state.harvest, state.ration, state.variety, state.airtime, state.liberty = 1, 1, 0, 0, 0.7
    state.stock.food = 3 * scenario.people
    calendar.set_date()
    census.begin_month()
end

local function build(kind, count)
    for _ = 1, count do
        local column, row = town.find_site(kind)
        if column then
            town.add(kind, column, row)
        end
    end
end

local function build_town(scenario)
    local counts = {}
    for _, kind in ipairs(tables.buildings) do
        local count = math.floor(kind.start * scenario.people / USUAL_PEOPLE + 0.65)
        counts[kind.name] = kind.start > 0 and math.max(count, 1) or 0
    end
    for _, row in ipairs(scenario.building) do
        counts[row[1]] = row[2]
    end
    counts.palace = 0
    build(tables.buildings.palace, 1)
    for _, group in ipairs(BUILDING_ORDER) do
        for _, kind in ipairs(tables.buildings) do
            build(kind, kind.group == group and counts[kind.name] or 0)
        end
    end
end

local function schooling_at(age)
    if age < turn.WORKING_AGE then
        return dice.rolls(0.45) and reel.clamp(age - 6, 0, jobs.SCHOOLING[1]) or 0
    elseif age > 22 and dice.rolls(0.025) then
        return jobs.SCHOOLING[2]
    end
    return dice.rolls(0.33) and jobs.SCHOOLING[1] or 0
end

-- A couple with their children, who are married with children in turn if they are old enough.
local function add_family(person, wanted)
    local first = folk:person(person)
    local sex = first.sex == "male" and "female" or "male"
    local spouse = folk:add { sex = sex, age = math.max(first.age + dice.between(-4, 4), 18) }
    folk:marry(person, spouse)
    local mother, father = person, spouse
    if sex == "female" then
        mother, father = spouse, person
    end
    local age = folk:age(mother) - dice.between(20, 26)
    while age > 0 and folk:age(mother) - age < 40 and folk:count() < wanted do
        local child = folk:add { age = age, mother = mother, father = father }
        if age > 21 and folk:count() < wanted and dice.rolls(0.85) then
            add_family(child, wanted)
        end
        age = age - dice.between(2, 9)
    end
end

local function add_people(wanted)
    while folk:count() < wanted do
        local elder = folk:add { age = dice.between(45, 85) }
        add_family(elder, wanted)
        for _, id in ipairs { elder, folk:person(elder).spouse } do
            if dice.rolls((folk:age(id) - 55) / 28) then
                folk:remove(id)
            end
        end
    end
    for _, id in ipairs(folk:living()) do
        lives.enrol(id, schooling_at(folk:age(id)), state.buildings[1])
        for _, need in ipairs { "health", "faith", "fun" } do
            folk:set(id, need, dice.between(0.3, 0.9))
        end
    end
end

-- The best schooled choose first, so that the clinic has its doctors.
local function settle_in()
    local adults = {}
    for _, id in ipairs(state.living) do
        adults[#adults + 1] = folk:age(id) >= turn.WORKING_AGE and state.citizens[id] or nil
    end
    table.sort(adults, function(first, second)
        return first.schooling > second.schooling
    end)
    jobs.pass_month()
    for _, citizen in ipairs(adults) do
        local workplace = folk:age(citizen.id) < state.policies.retirement_age
            and jobs.seek(citizen)
        citizen.income = workplace and jobs.wage(jobs.unit_of(workplace)) or state.policies.pension
    end
    for _, citizen in ipairs(adults) do
        homes.review(citizen)
    end
    for _, id in ipairs(state.living) do
        local home = town.find(folk:person(id).home) or state.buildings[1]
        state.citizens[id].trip = trips.stay(id, home, "home")
    end
end

---@param scenario table
---@return boolean has_room False if the land has no place for a palace.
function founding.found(scenario)
    founding.clear()
    local seed = reel.random_int(1, 1000000000)
    dice.seed(seed)
    folk:clear(seed + 1)
    set_up_state(scenario)
    land.make(state.settings)
    founding.follow_tables()
    build_town(scenario)
    if not state.buildings[1] or state.buildings[1].kind ~= "palace" then
        founding.clear()
        return false
    end
    add_people(scenario.people)
    state.stats.population = folk:count()
    settle_in()
    while state.day < 0 do
        state.treasury = 0
        calendar.pass_day()
    end
    state.treasury, state.stats.treasury = scenario.treasury, scenario.treasury
    census.record()
    news.take()
    news.report("started", reel.tr("The island is yours."))
    fate.begin_year()
    return true
end

return founding
