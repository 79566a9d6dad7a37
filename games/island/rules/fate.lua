-- What befalls the island: weather, a scenario's events, and the end of the game.

local census = require("rules.census")
local dice = require("rules.dice")
local folk = require("rules.folk")
local justice = require("rules.justice")
local ledger = require("rules.ledger")
local lives = require("rules.lives")
local news = require("rules.news")
local politics = require("rules.politics")
local state = require("rules.state")
local town = require("rules.town")

local DAYS_A_YEAR = 360
local UPRISING, FEWEST_PEOPLE = 0.2, 50

local fate = { DEBT_LIMIT = -15000 }

-- The last dock is spared, since without one there is no money to build another.
local function wreck(count)
    for _ = 1, count do
        local building = dice.pick(state.buildings)
        local is_last_dock = town.kind(building).serves == "cargo" and #town.all("cargo") == 1
        if building.kind ~= "palace" and not is_last_dock then
            town.remove(building)
        end
    end
end

local function jail_at_random(count)
    for _ = 1, 10 * count do
        local citizen, jail = state.citizens[dice.pick(state.living)], justice.find_cell()
        local is_free_adult = folk:age(citizen.id) >= politics.VOTING_AGE and not citizen.sentence
        if count > 0 and jail and is_free_adult then
            justice.jail(citizen, jail)
            count = count - 1
        end
    end
end

local function happen(event)
    ledger.book("other", event.treasury)
    state.harvest = event.harvest or state.harvest
    for _, row in ipairs(event.price) do
        state.markups[row[1]] = row[2]
    end
    for _ = 1, event.arrivals do
        lives.immigrate()
    end
    wreck(event.wreck)
    jail_at_random(event.jail)
    news.report("news", reel.tr(event.text), { important = true })
end

---Draws the year's weather, and lets its events happen.
function fate.begin_year()
    state.harvest = state.day == 0 and 1 or dice.between(0.9, 1.1)
    if state.day > 0 and dice.rolls(state.settings.storms) then
        wreck(dice.whole(3, 8))
        state.harvest = 0.8
        news.report("news", reel.tr("A hurricane has crossed the island."), { important = true })
    end
    for _, event in ipairs(state.script) do
        if event.year == state.year - state.first_year and state.living[1] then
            happen(event)
        end
    end
end

local function describe_amount(amount, format)
    if format == "share" then
        return ("%d%%"):format(math.floor(100 * amount + 0.5))
    end
    return (format == "money" and "$%.10g" or "%.10g"):format(amount)
end

---@param goal { [1]: string, [2]: string, [3]: number } A series, "at_least" or "at_most", a value.
---@return string phrase
function fate.describe_goal(goal)
    local values = { what = reel.tr("Years in power"), amount = describe_amount(goal[3]) }
    for _, series in ipairs(census.series()) do
        if series.name == goal[1] then
            values = { what = series.label, amount = describe_amount(goal[3], series.format) }
        end
    end
    return goal[2] == "at_least" and reel.tr("{what}: at least {amount}", values)
        or reel.tr("{what}: at most {amount}", values)
end

---@param goal { [1]: string, [2]: string, [3]: number }
---@return boolean is_met
---@return number progress
function fate.measure(goal)
    local value = goal[1] == "years" and state.day / DAYS_A_YEAR or state.stats[goal[1]] or 0
    local have, want = value, goal[3]
    if goal[2] == "at_most" then
        have, want = want, have
    end
    if have >= want then
        return true, 1
    end
    return false, want > 0 and reel.clamp(have / want, 0, 1) or 0
end

-- Whether something has been so in each of the last months.
local function lasts(name, is_so, months)
    state.streaks[name] = is_so and (state.streaks[name] or 0) + 1 or 0
    return state.streaks[name] >= months
end

local function judge()
    local has_goals, years = state.goals[1] ~= nil, state.settings.years
    local meets_goals, is_time_up = has_goals, years > 0 and state.day >= years * DAYS_A_YEAR
    for _, goal in ipairs(state.goals) do
        meets_goals = meets_goals and fate.measure(goal)
    end
    if state.last_election and not state.last_election.won then
        return "lost", reel.tr("You have been voted out.")
    elseif lasts("unrest", state.stats.unrest >= UPRISING, 8) then
        return "lost", reel.tr("The crowd has stormed the palace.")
    elseif lasts("debt", state.treasury < fate.DEBT_LIMIT, 12) then
        return "lost", reel.tr("The island is bankrupt, and its creditors have taken over.")
    elseif state.stats.population < FEWEST_PEOPLE then
        return "lost", reel.tr("There is hardly anybody left to rule.")
    elseif lasts("goals", meets_goals, is_time_up and 1 or 3) then
        return "won", reel.tr("You have done all that you set out to do.")
    elseif is_time_up and has_goals then
        return "lost", reel.tr("Your time is up, and your promises are not kept.")
    elseif is_time_up then
        return "won", reel.tr("You have served your time, and retire in peace.")
    end
end

function fate.pass_month()
    state.outcome, state.verdict = judge()
    if state.outcome then
        news.report(state.outcome, state.verdict, { important = true })
    end
end

return fate
