-- What most needs the ruler's attention.

local ledger = require("rules.ledger")
local names = require("rules.names")
local state = require("rules.state")

local tr = reel.tr

-- A need is worth a word when it is below its level here.
local NEEDS = {
    { "health", 0.55, tr("The sick wait too long. Build a clinic.") },
    { "faith", 0.5, tr("The pews are full. Build a church.") },
    { "fun", 0.5, tr("People are bored. Build a pub.") },
    { "safety", 0.5, tr("People fear thieves. Build a police station, or ease poverty.") },
    { "liberty", 0.45, tr("People feel watched. Lift the curfew, and jail fewer.") },
}

local function advise(list, topic, urgency, text)
    if urgency > 0 then
        list[#list + 1] = { topic = topic, text = text, urgency = math.min(urgency, 1) }
    end
end

local function on_living(list, stats)
    local shortfall = 1.03 - (state.made.food or 0) / state.appetite
    local hunger = state.ration < 1 and 0.6 or 0
    local text = tr("We grow less than we eat. Build a farm or a fishery.")
    advise(list, "food", hunger + 4 * shortfall, text)
    text = tr("{percent}% live in shacks. Build homes that they can afford.", {
        percent = math.floor(100 * stats.shacks),
    })
    advise(list, "housing", 1.2 * (stats.shacks - 0.05), text)
    text = tr("Pay has not kept up with what people expect. Raise wages or pensions.")
    advise(list, "jobs", 3 * (0.42 - stats.income_need), text)
    for _, need in ipairs(NEEDS) do
        advise(list, need[1], 1.5 * (need[2] - stats[need[1]]), need[3])
    end
    text = tr("Children are turned away from school. Build another.")
    advise(list, "schooling", math.min((state.unschooled - 10) / 150, 0.4), text)
end

local function on_work(list, stats)
    local text = tr("{percent}% have no work. Build something that exports.", {
        percent = math.floor(100 * stats.unemployed),
    })
    advise(list, "jobs", 2.5 * (stats.unemployed - 0.07), text)
    local open = state.vacancies[1] + state.vacancies[2] + state.vacancies[3]
    text = tr("Jobs stand empty. Open the doors, teach people, or build no more for now.")
    advise(list, "workers", (open - 20) / 100, text)
    text = tr("Goods rot on the quay. We need another dock, or more dockers.")
    advise(list, "dock", math.min((state.left_behind - 50) / 600, 0.8), text)
end

local function on_power(list, stats)
    local next_year = state.treasury + math.min(ledger.balance(), 0)
    local text = tr("We are sliding into debt. Export more, or pay less.")
    advise(list, "debt", next_year < 0 and 0.3 - next_year / 18000 or 0, text)
    if state.next_election and state.next_election - state.day <= 720 then
        text = tr("The polls give you {percent}%, and the election is near.", {
            percent = math.floor(100 * stats.support),
        })
        advise(list, "election", 6 * (0.58 - stats.support), text)
    end
    text = state.ringleader
            and tr("{name} is stirring up the crowd.", { name = names.of(state.ringleader) })
        or tr("The crowd at the palace is growing.")
    advise(list, "unrest", 6 * (stats.unrest - 0.03), text)
end

---@return { topic: string, text: string, urgency: number }[] worst_first
return function()
    local list = {}
    on_living(list, state.stats)
    on_work(list, state.stats)
    on_power(list, state.stats)
    table.sort(list, function(first, second)
        return first.urgency > second.urgency
    end)
    return list
end
