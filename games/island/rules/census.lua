-- The island in numbers: what each month's turns have tallied, and its history.

local folk = require("rules.folk")
local ledger = require("rules.ledger")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

local PEOPLE, MONEY = reel.tr("People"), reel.tr("Money")
local POLITICS, NEEDS = reel.tr("Politics"), reel.tr("Needs")

local SERIES = {
    { "population", reel.tr("Population"), PEOPLE, "count" },
    { "births", reel.tr("Births a year"), PEOPLE, "count" },
    { "deaths", reel.tr("Deaths a year"), PEOPLE, "count" },
    { "unemployed", reel.tr("Unemployment"), PEOPLE, "share" },
    { "shacks", reel.tr("Living in shacks"), PEOPLE, "share" },
    { "homeless", reel.tr("Homeless"), PEOPLE, "count" },
    { "literacy", reel.tr("Literacy"), PEOPLE, "share" },
    { "treasury", reel.tr("Treasury"), MONEY, "money" },
    { "income", reel.tr("Income a year"), MONEY, "money" },
    { "expenses", reel.tr("Expenses a year"), MONEY, "money" },
    { "exports", reel.tr("Exports a year"), MONEY, "money" },
    { "wages", reel.tr("Wages a year"), MONEY, "money" },
    { "happiness", reel.tr("Happiness"), POLITICS, "share" },
    { "support", reel.tr("Support"), POLITICS, "share" },
    { "unrest", reel.tr("Protesting"), POLITICS, "share" },
    { "crime", reel.tr("Thefts a year for 100 people"), POLITICS, "count" },
    { "prisoners", reel.tr("Prisoners"), POLITICS, "count" },
}

local TALLIES = [[people adults idlers literate protesters voters votes happiness homeless shacks
    unschooled appetite births deaths crimes wages welfare rents fees]]

-- Needs change slowly, so a third of the adults is asked each month.
local ASKED_EVERY = 3
local DAYS_A_QUARTER = 90

local census = {}

---The name of a need's series. That of "income" is taken by the treasury's.
---@param need string
---@return string
function census.series_of(need)
    return need == "income" and "income_need" or need
end

---@return { name: string, label: string, group: string, format: string }[]
function census.series()
    local list = {}
    for index, row in ipairs(SERIES) do
        list[index] = { name = row[1], label = row[2], group = row[3], format = row[4] }
    end
    for _, need in ipairs(tables.needs) do
        local name = census.series_of(need.name)
        list[#list + 1] = { name = name, label = need.label, group = NEEDS, format = "share" }
    end
    return list
end

function census.begin_month()
    state.tally = { seats = {} }
    for name in TALLIES:gmatch("%a+") do
        state.tally[name] = 0
    end
end

---Gives a value to each series that has none.
function census.fill_in()
    for _, series in ipairs(census.series()) do
        state.stats[series.name] = state.stats[series.name] or series.format == "share" and 0.5 or 0
    end
end

local function last_year(name)
    local months, sum = state.recent[name] or {}, 0
    state.recent[name] = months
    table.insert(months, state.tally[name])
    if #months > 12 then
        table.remove(months, 1)
    end
    for _, amount in ipairs(months) do
        sum = sum + amount
    end
    return sum * 12 / #months
end

local function ask_about_needs()
    local adults = {}
    for _, id in ipairs(state.living) do
        local unit = state.citizens[id].unit
        adults[#adults + 1] = unit ~= "infant" and unit ~= "pupil" and id or nil
    end
    for index, need in ipairs(tables.needs) do
        if state.day <= 0 or (index + state.month) % ASKED_EVERY == 0 then
            local sum = 0
            for _, id in ipairs(adults) do
                sum = sum + folk:get(id, need.name)
            end
            state.stats[census.series_of(need.name)] = sum / math.max(#adults, 1)
        end
    end
end

local function count_money(stats)
    stats.treasury, stats.income, stats.expenses = state.treasury, 0, 0
    for _, account in ipairs(ledger.ACCOUNTS) do
        local amount = ledger.yearly(account.name)
        stats.income = stats.income + math.max(amount, 0)
        stats.expenses = stats.expenses - math.min(amount, 0)
    end
    stats.exports = ledger.yearly("exports") + ledger.yearly("tourism")
    stats.wages = -ledger.yearly("wages")
end

function census.take()
    local tally, stats = state.tally, state.stats
    local adults, people, workers = math.max(tally.adults, 1), math.max(tally.people, 1), 0
    for _, workplace in ipairs(town.all("jobs")) do
        workers = workers + folk:occupancy(workplace.id).workers
    end
    stats.population, stats.prisoners = folk:count(), state.prisoners
    stats.births, stats.deaths = last_year("births"), last_year("deaths")
    stats.crime = 100 * last_year("crimes") / people
    stats.unemployed = tally.idlers / math.max(workers + tally.idlers, 1)
    stats.shacks, stats.homeless = tally.shacks / people, tally.homeless
    stats.literacy, stats.happiness = tally.literate / adults, tally.happiness / adults
    stats.support, stats.unrest = tally.votes / math.max(tally.voters, 1), tally.protesters / adults
    state.idlers, state.unschooled = tally.idlers, tally.unschooled
    count_money(stats)
    ask_about_needs()
end

function census.record()
    for _, series in ipairs(census.series()) do
        local values = state.history[series.name] or {}
        state.history[series.name] = values
        -- A series that is new takes its first value for the time before.
        for quarter = #values + 1, math.floor(state.day / DAYS_A_QUARTER) + 1 do
            values[quarter] = state.stats[series.name]
        end
    end
end

return census
