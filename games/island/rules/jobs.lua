-- People choose their own work, by pay, talent, prestige and distance.

local economy = require("rules.economy")
local folk = require("rules.folk")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

local USUAL_HOURS = 44
-- A job must be this much better to be worth the change.
local WORTH_CHANGING = 0.15
local PRACTICE = 0.002

local jobs = {}

---The years of schooling with which one can read, and has a degree.
jobs.SCHOOLING = { 6, 12 }

---@param citizen Citizen
---@return integer level 0, 1 for school or 2 for college.
function jobs.level(citizen)
    local years = citizen.schooling
    return years >= jobs.SCHOOLING[2] and 2 or years >= jobs.SCHOOLING[1] and 1 or 0
end

---@param unit table
---@return integer
function jobs.wage(unit)
    return state.wages[unit.name]
end

---@param workplace Building
---@return table unit
function jobs.unit_of(workplace)
    return tables.units[town.kind(workplace).unit]
end

---@param workplace Building
---@return integer
function jobs.vacancies(workplace)
    local room = folk:occupancy(workplace.id)
    return room.jobs - room.workers
end

local function commute(id, home, workplace)
    return home and town.distance(home, workplace) / (0.5 + folk:get(id, "pace")) or 0
end

local function appeal(id, home, workplace)
    local unit = jobs.unit_of(workplace)
    return jobs.wage(unit) / state.usual_pay * (0.5 + folk:get(id, "greed"))
        + 0.6 * folk:get(id, unit.talent)
        + 0.5 * unit.prestige * folk:get(id, "ambition")
        - 0.2 * unit.toil
        - commute(id, home, workplace) / 600
end

---Takes the best job that is open, if it beats the present one or living on relief.
---@param citizen Citizen
---@param home Building?
---@param present Building?
---@return Building? workplace
function jobs.seek(citizen, home, present)
    local id, level, best = citizen.id, jobs.level(citizen), present
    local best_appeal = present and appeal(id, home, present) + WORTH_CHANGING
        or state.policies.relief / state.usual_pay * (2 - folk:get(id, "diligence"))
    for _, workplace in ipairs(town.all("jobs")) do
        if not workplace.is_staffed and jobs.unit_of(workplace).schooling <= level then
            local worth = appeal(id, home, workplace)
            if worth > best_appeal and jobs.vacancies(workplace) > 0 then
                best, best_appeal = workplace, worth
            end
        end
    end
    if best and best ~= present then
        folk:employ(id, best.id)
        best.is_staffed = jobs.vacancies(best) == 0 or nil
    end
    return best
end

---A month's work: its effort, pay and satisfaction.
---@param citizen Citizen
---@param home Building?
---@param workplace Building
function jobs.work(citizen, home, workplace)
    local id, unit = citizen.id, jobs.unit_of(workplace)
    local talent = folk:change(id, unit.talent, PRACTICE * folk:get(id, "curiosity"))
    local distance = commute(id, home, workplace)
    local overtime = state.policies.hours / USUAL_HOURS - 1
    local strain = (0.25 * unit.toil + 1.3 * overtime) * (1.5 - folk:get(id, "stamina"))
    local joy = 0.42 + 0.4 * talent + 0.4 * unit.prestige * folk:get(id, "ambition")
    joy = reel.clamp(joy - strain - distance / 1000, 0, 1)
    folk:set(id, "work", joy)
    citizen.unit, citizen.income = unit.name, jobs.wage(unit)
    state.tally.wages = state.tally.wages + citizen.income
    if citizen.protesting then
        return
    end
    local skill = 0.42
        + 0.5 * talent
        + 0.3 * folk:get(id, unit.aptitude)
        + 0.3 * folk:get(id, "diligence")
        + 0.08 * jobs.level(citizen)
    local fitness = (0.75 + 0.4 * folk:get(id, "health")) * (0.88 + 0.24 * joy)
    local time = (1 + 0.85 * overtime) * math.max(1.06 - distance / 1200, 0.5)
    workplace.effort = workplace.effort + skill * fitness * time
end

---Counts the jobs that are open, by the schooling that they need.
function jobs.pass_month()
    state.usual_pay, state.vacancies = economy.usual_pay(), { 0, 0, 0 }
    for _, workplace in ipairs(town.all("jobs")) do
        local open, rank = jobs.vacancies(workplace), jobs.unit_of(workplace).schooling + 1
        workplace.is_staffed = open == 0 or nil
        workplace.unfilled = open > 0 and workplace.unfilled + 1 or 0
        state.vacancies[rank] = state.vacancies[rank] + open
    end
end

return jobs
