-- Meals, health, church, pub and school. Each serves only as many as its workers manage.

local dice = require("rules.dice")
local folk = require("rules.folk")
local jobs = require("rules.jobs")
local state = require("rules.state")
local town = require("rules.town")

local VISITED = { "health", "faith", "fun" }
local TAUGHT = { "school", "college" }
local OLD_AGE = 60
-- A school teaches no more than this many years.
local MOST_SCHOOL_YEARS = 8

local services = {}

local function nearest_with_room(service, home)
    local best, least = nil, math.huge
    for _, building in ipairs(town.all(service)) do
        if building.capacity >= 1 then
            local distance = home and town.distance(home, building) or 0
            if distance < least then
                best, least = building, distance
            end
        end
    end
    return best, least
end

local function visit(citizen, need, home, worth)
    local building, distance = nearest_with_room(need, home)
    if not building then
        return false
    end
    building.capacity = building.capacity - 1
    state.tally.fees = state.tally.fees + town.kind(building).fee
    local level = worth * reel.clamp(1.1 - distance / 450, 0.4, 1)
    folk:set(citizen.id, need, math.max(level, folk:get(citizen.id, need)))
    citizen.errand, citizen.errand_place = need, building.id
    return true
end

---@param citizen Citizen
---@param portion number 1 for an adult.
---@return number food
function services.eat(citizen, portion)
    local appetite = folk:get(citizen.id, "appetite")
    state.tally.appetite = state.tally.appetite + portion * (0.75 + 0.5 * appetite)
    local enough = 1 - (1 - state.ration) * (1.2 + 2 * appetite)
    local food = math.max(enough, 0) * (0.68 + 0.22 * state.variety)
    folk:set(citizen.id, "food", food)
    return food
end

---@param citizen Citizen
---@param age number
---@param home Building?
---@param food number
---@return number health
function services.keep_health(citizen, age, home, food)
    local id = citizen.id
    local hazards = (home and math.max(home.pollution, 0) or 1)
        + (home and home.kind == "shack" and 0.5 or 0)
        + (age > OLD_AGE and 1 or 0)
    local change = -0.3 * math.max(0.4 - food, 0)
    if dice.rolls(0.025 * (1 + hazards) * (1.5 - folk:get(id, "immunity"))) then
        change = change - 0.4
    end
    local health = folk:change(id, "health", change)
    if health < 0.4 then
        health = folk:change(id, "health", 0.1 * folk:get(id, "vigour"))
    end
    if health < 0.7 and health < 0.4 + 0.3 * folk:get(id, "caution") then
        visit(citizen, "health", home, 1)
    end
    return health
end

---@param citizen Citizen
---@param home Building?
function services.spend_leisure(citizen, home)
    local id = citizen.id
    if folk:get(id, "faith") < 0.6 then
        visit(citizen, "faith", home, 1)
    end
    local fun = folk:change(id, "fun", 0.04 * (folk:get(id, "creativity") + state.airtime))
    local goes_out = fun < 0.4 + 0.4 * folk:get(id, "sociability")
    if goes_out and visit(citizen, "fun", home, state.policies.curfew == 1 and 0.7 or 1) then
        folk:change(id, "health", -0.06 * math.max(0.6 - folk:get(id, "sobriety"), 0))
    end
end

---A month at school or college, if there is a seat.
---@param citizen Citizen
---@param service "school"|"college"
---@param home Building?
---@return boolean attends
function services.study(citizen, service, home)
    local most_years = service == "school" and MOST_SCHOOL_YEARS or jobs.SCHOOLING[2]
    local school = town.find(citizen.school)
    if not school or town.kind(school).serves ~= service or school.capacity < 0 then
        if school then
            school.capacity = school.capacity + 1
        end
        school = citizen.schooling < most_years and nearest_with_room(service, home) or nil
        if school then
            school.capacity = school.capacity - 1
        end
    end
    if school then
        local wit = 0.4 + 0.7 * folk:get(citizen.id, "intellect")
        local years = (wit + 0.5 * folk:get(citizen.id, "memory")) / 12
        citizen.schooling = math.min(citizen.schooling + years, most_years)
    end
    citizen.school = school and citizen.schooling < most_years and school.id or nil
    if citizen.school then
        state.tally.seats[citizen.school] = (state.tally.seats[citizen.school] or 0) + 1
    end
    return citizen.school ~= nil
end

---Visits come free day by day, so that those whose turn is late in the month have their chance.
---@param days integer In a month.
function services.pass_day(days)
    for _, service in ipairs(VISITED) do
        for _, building in ipairs(town.all(service)) do
            local most = 1 + building.output / 4
            building.capacity = math.min(building.capacity + building.output / days, most)
        end
    end
end

function services.pass_month()
    for _, service in ipairs(TAUGHT) do
        for _, school in ipairs(town.all(service)) do
            school.capacity = math.ceil(school.output) - (state.tally.seats[school.id] or 0)
        end
    end
    state.airtime = math.min(town.supply("news") / math.max(state.stats.population, 1), 1)
end

return services
