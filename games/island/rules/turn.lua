-- A month in somebody's life. Each has their turn on their own day of the month.

local dice = require("rules.dice")
local folk = require("rules.folk")
local homes = require("rules.homes")
local jobs = require("rules.jobs")
local justice = require("rules.justice")
local lives = require("rules.lives")
local politics = require("rules.politics")
local services = require("rules.services")
local state = require("rules.state")
local town = require("rules.town")
local trips = require("rules.trips")

local SCHOOL_AGE, WORKING_AGE, LAST_COLLEGE_AGE = 6, 16, 26
local CHILD_PORTION = 0.6
-- People look around for a better home in every this many months.
local MONTHS_BETWEEN_MOVES = 6

local turn = { WORKING_AGE = WORKING_AGE }

local function pay_welfare(citizen, amount)
    citizen.income = amount
    state.tally.welfare = state.tally.welfare + amount
end

local function be_child(citizen, person, home)
    citizen.unit = person.age < SCHOOL_AGE and "infant" or "pupil"
    pay_welfare(citizen, state.policies.child_benefit)
    folk:set(citizen.id, "housing", home and town.kind(home).comfort or 0)
    if person.age >= SCHOOL_AGE and not services.study(citizen, "school", home) then
        local is_left_out = jobs.level(citizen) == 0
        state.tally.unschooled = state.tally.unschooled + (is_left_out and 1 or 0)
    end
end

local function goes_to_college(citizen, age, home)
    local is_keen = age < LAST_COLLEGE_AGE
        and jobs.level(citizen) == 1
        and folk:get(citizen.id, "curiosity") > 0.45
    if is_keen and services.study(citizen, "college", home) then
        return true
    end
    citizen.school = nil
    return false
end

local function go_without_job(citizen, unit, income, satisfaction)
    folk:employ(citizen.id)
    folk:set(citizen.id, "work", satisfaction)
    citizen.unit = unit
    pay_welfare(citizen, income)
end

local function make_living(citizen, person, home)
    local id, workplace, policies = citizen.id, town.find(person.job), state.policies
    if person.age >= policies.retirement_age then
        return go_without_job(citizen, "retiree", policies.pension, 0.7)
    elseif goes_to_college(citizen, person.age, home) then
        return go_without_job(citizen, "student", policies.relief, 0.8)
    end
    if not workplace or dice.rolls(0.05 + 0.2 * folk:get(id, "restlessness")) then
        workplace = jobs.seek(citizen, home, workplace)
    end
    if not workplace then
        return go_without_job(
            citizen,
            "idler",
            policies.relief,
            0.4 - folk:get(id, "diligence") / 2
        )
    end
    jobs.work(citizen, home, workplace)
    return workplace
end

local function weigh_income(citizen)
    local id = citizen.id
    local wanted = state.usual_pay
        * (1 + 0.2 * jobs.level(citizen))
        * (1 + 0.5 * (folk:get(id, "greed") - folk:get(id, "thrift")))
    -- Each dollar counts for less than the one before.
    local ratio = citizen.means / wanted
    local wealth = math.min(1.6 * ratio / (ratio + 1.9), 1)
    folk:set(id, "income", wealth)
    return wealth
end

local function set_family_plans(citizen, person, food)
    local id, is_free = citizen.id, not citizen.sentence
    if person.spouse == 0 then
        folk:set(id, "marriage_chance", is_free and 2 * folk:get(id, "romance") or 0)
    elseif person.sex == "female" then
        local is_together = is_free and not state.citizens[person.spouse].sentence
        local means = (0.3 + food) * (1 + 0.15 * state.policies.child_benefit)
        folk:set(id, "birth_chance", is_together and 2 * folk:get(id, "fertility") * means or 0)
    end
end

local function be_adult(citizen, person, home)
    local workplace
    if citizen.sentence then
        justice.serve_month(citizen)
    else
        workplace = make_living(citizen, person, home)
        homes.live(citizen, person, home)
        services.spend_leisure(citizen, home)
        justice.live(citizen, home, weigh_income(citizen))
    end
    politics.reflect(citizen)
    return workplace
end

local function count(citizen, person, home)
    local tally = state.tally
    tally.people = tally.people + 1
    tally.homeless = tally.homeless + (home and 0 or 1)
    tally.shacks = tally.shacks + ((not home or home.kind == "shack") and 1 or 0)
    if person.age < WORKING_AGE then
        return
    end
    tally.adults, tally.happiness = tally.adults + 1, tally.happiness + citizen.happiness
    tally.literate = tally.literate + math.min(jobs.level(citizen), 1)
    tally.idlers = tally.idlers + (citizen.unit == "idler" and 1 or 0)
    tally.protesters = tally.protesters + (citizen.protesting and 1 or 0)
    if person.age >= politics.VOTING_AGE and not citizen.sentence then
        local turnout = politics.turnout(citizen.id)
        tally.voters = tally.voters + turnout
        tally.votes = tally.votes + turnout * politics.vote_chance(citizen.support)
    end
end

local function wants_to_leave(citizen, person)
    if person.age < politics.VOTING_AGE or citizen.sentence or state.day < 0 then
        return false
    end
    local least_happiness = 0.34 + 0.24 * folk:get(citizen.id, "wanderlust")
    return dice.rolls(0.1 * (least_happiness - citizen.happiness))
end

---@param citizen Citizen
function turn.take(citizen)
    local id = citizen.id
    local person = folk:person(id)
    local is_adult = person.age >= WORKING_AGE
    local looks_around = (state.month + math.floor(id / 30)) % MONTHS_BETWEEN_MOVES == 0
    if person.home == 0 or (is_adult and looks_around) then
        homes.review(citizen)
        person = folk:person(id)
    end
    local home, workplace = town.find(person.home), nil
    local food = services.eat(citizen, is_adult and 1 or CHILD_PORTION)
    local health = services.keep_health(citizen, person.age, home, food)
    folk:set(id, "death_risk", (0.5 + folk:get(id, "frailty")) * (2.4 - 2 * health))
    if is_adult then
        workplace = be_adult(citizen, person, home)
        set_family_plans(citizen, person, food)
    else
        be_child(citizen, person, home)
    end
    count(citizen, person, home)
    if food < 0.2 and health < 0.1 and dice.rolls(0.03) then
        lives.starve(citizen)
    elseif not (wants_to_leave(citizen, person) and lives.emigrate(citizen)) then
        if not citizen.sentence then
            trips.move_on(citizen, home, workplace)
        end
    end
end

return turn
