-- The demo player. It sees what the almanac shows, and gives the same orders as anybody.

local economy = require("rules.economy")
local ledger = require("rules.ledger")
local orders = require("rules.orders")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

-- In months.
local LONGEST_PAYBACK = 60
-- The level of a need below which it builds for it.
local SERVICES =
    { { "fun", 0.62, "pub" }, { "health", 0.6, "clinic" }, { "faith", 0.58, "church" } }

local function goal_for(series)
    for _, goal in ipairs(state.goals) do
        if goal[1] == series then
            return goal[3]
        end
    end
end

local function needs_votes_within(months)
    local is_near = state.next_election and state.next_election - state.day <= 30 * months
    return is_near and state.stats.support < 0.58
end

-- Whether those that there are have found their workers, so that another would help.
local function is_working(name)
    for _, building in ipairs(town.all("jobs")) do
        if building.kind == name and building.staffing < 0.6 * town.kind(building).jobs then
            return false
        end
    end
    return true
end

-- A month's gain from one more, on a site of this quality.
local function profit(kind, quality)
    local amount = kind.jobs * kind.rate * economy.yield(kind, quality)
    local gain = -kind.upkeep - kind.jobs * state.wages[kind.unit]
    for _, input in ipairs(kind.uses) do
        local spare = state.sold[input[1]] or 0
        amount = math.min(amount, spare / input[2])
        gain = gain - amount * input[2] * economy.price(input[1], 2 * spare)
    end
    return gain + amount * economy.price(kind.makes, 2 * (state.sold[kind.makes] or 0) + amount)
end

-- The next site will be no better than the last.
local function last_quality(kind)
    local quality = 0.8
    for _, building in ipairs(town.all("jobs")) do
        quality = building.kind == kind.name and building.quality or quality
    end
    return quality
end

local function best_export(budget)
    local best, best_profit = nil, 0
    for _, kind in ipairs(tables.buildings) do
        if kind.group == "industry" and kind.makes and kind.cost <= budget then
            local gain = profit(kind, last_quality(kind)) * (1 - 0.5 * kind.pollution)
            if
                gain > best_profit
                and gain * LONGEST_PAYBACK > kind.cost
                and is_working(kind.name)
            then
                best, best_profit = kind.name, gain
            end
        end
    end
    return best
end

local function wanted_service(stats)
    for _, service in ipairs(SERVICES) do
        local is_recent = state.day - (state.demo_built[service[3]] or -math.huge) < 450
        if stats[service[1]] < service[2] and not is_recent and is_working(service[3]) then
            return service[3]
        end
    end
    if stats.safety < 0.6 and #town.all("safety") < stats.population / 400 then
        return "police"
    end
end

local function wanted_building()
    local stats, has_hands = state.stats, state.vacancies[1] < 8
    local food = (state.made.food or 0) / state.harvest / state.appetite
    if food < 1.05 and is_working("farm") and is_working("fishery") then
        return state.variety < 0.7 and "fishery" or "farm"
    elseif state.left_behind > 200 and is_working("dock") then
        return "dock"
    end
    local budget = math.max(state.treasury + orders.CREDIT + ledger.balance() / 3, 4500)
    local export = has_hands and best_export(budget)
    local is_poor = ledger.balance() < 0.2 * stats.income
    if export and not needs_votes_within(27) and (stats.unemployed > 0.06 or is_poor) then
        return export
    end
    local is_saving = goal_for("treasury") and stats.support > 0.7
    local service = not is_saving and wanted_service(stats)
    if service then
        return service
    elseif stats.shacks > 0.03 and not is_saving then
        return (stats.shacks > 0.2 or state.year % 3 == 0) and "tenement" or "house"
    elseif state.unschooled > 30 and is_working("school") and not is_saving then
        return "school"
    end
    return stats.exports < (goal_for("exports") or math.huge) and export
end

local function build()
    local name = wanted_building()
    local kind = name and tables.buildings[name]
    if name and kind and state.treasury + orders.CREDIT >= kind.cost then
        local column, row = town.find_site(kind)
        if column and orders.build(name, column, row) then
            state.demo_built[name] = state.day
        end
    end
end

-- Pay follows what people expect. It is better when votes are short, or money is not.
local function set_pay()
    local stats, generosity = state.stats, state.demo_generosity or 1
    local margin = ledger.balance() / math.max(stats.income, 1)
    local is_unloved = stats.support < math.max(goal_for("support") or 0, 0.55) + 0.03
    local is_rich = state.treasury > 15000 and not goal_for("treasury")
    if needs_votes_within(12) and state.treasury > -8000 then
        generosity = generosity + 0.12
    elseif (is_unloved or is_rich) and margin > 0.2 then
        generosity = generosity + 0.03
    elseif not needs_votes_within(12) and margin < 0.15 then
        generosity = math.max(generosity - (margin < 0 and 0.1 or 0.02), 0.85)
    end
    state.demo_generosity = generosity
    local scale = generosity * economy.usual_pay() / 5.5
    for _, unit in ipairs(tables.units) do
        if unit.wage then
            local premium = (unit.name == "farmer" or unit.name == "docker") and 1 or 0
            orders.set_wage(unit.name, unit.wage * scale + premium)
        end
    end
    orders.set_policy("pension", 4 * scale)
    orders.set_policy("relief", 2 * scale)
end

local function govern()
    orders.set_policy("curfew", 0)
    orders.set_policy("hours", 44)
    orders.set_policy("food_imports", 1)
    orders.set_policy("immigration", state.stats.population < (goal_for("population") or 0))
    for _, id in ipairs(state.living) do
        if state.citizens[id].sentence and not state.citizens[id].is_thief then
            orders.pardon(id)
        end
    end
end

---A month's orders.
return function()
    state.demo_built = state.demo_built or {}
    if state.month % 3 == 2 then
        govern()
        set_pay()
    end
    if state.month % 2 == 0 then
        build()
    end
end
