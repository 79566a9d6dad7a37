-- Each month's harvests, factories, meals and upkeep, and the ship.

local dice = require("rules.dice")
local ledger = require("rules.ledger")
local news = require("rules.news")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

local MONTHS_BETWEEN_SHIPS = 3
local FOOD_RESERVE_MONTHS, IMPORT_MARKUP = 3, 4
local SPOILAGE, MONTHLY_INTEREST = 0.02, 0.01
local USUAL_PAY, YEARLY_RISE_IN_PAY = 5.5, 1.02
local YEARLY_GROWTH_OF_MARKETS = 0.05
local CROPS = { fields = true, wet = true, dry = true, high = true }

local economy = {}

---What people think that somebody without schooling should have left after rent.
---@return number
function economy.usual_pay()
    return USUAL_PAY * YEARLY_RISE_IN_PAY ^ math.min(state.year - state.first_year, 25)
end

---@param good string
---@return number
function economy.stock(good)
    return state.stock[good] or 0
end

---@param good string
---@param monthly number How much is sold in a month.
---@return number
function economy.price(good, monthly)
    local row = tables.goods[good]
    local usual = row.price * (state.trends[good] or 1) * (state.markups[good] or 1)
    local market = row.market * (1 + YEARLY_GROWTH_OF_MARKETS * (state.year - state.first_year))
    return usual / (1 + monthly / market / 3)
end

---By how much a site scales what is made there.
---@param kind table
---@param quality number
---@return number
function economy.yield(kind, quality)
    return kind.site and 0.25 + 0.9 * quality or 1
end

local function tourists(building)
    local order = state.stats.safety + 0.3 - 4 * state.stats.unrest
    return reel.clamp(order, 0, 1) * reel.clamp(1 - building.pollution, 0, 1.2)
end

local function produce(building, kind)
    local amount = building.staffing * kind.rate * economy.yield(kind, building.quality)
    if CROPS[kind.site] then
        amount = amount * state.harvest
    elseif kind.site == "beach" then
        amount = amount * tourists(building)
    end
    for _, input in ipairs(kind.uses) do
        amount = math.min(amount, economy.stock(input[1]) / input[2])
    end
    for _, input in ipairs(kind.uses) do
        state.stock[input[1]] = math.max(economy.stock(input[1]) - amount * input[2], 0)
    end
    state.stock[kind.makes] = economy.stock(kind.makes) + amount
    state.made[kind.makes] = (state.made[kind.makes] or 0) + amount
    return amount
end

local function work()
    local fish = 0
    state.made = {}
    for _, building in ipairs(town.all("jobs")) do
        local kind = town.kind(building)
        building.staffing, building.effort = building.effort, 0
        building.output = kind.makes and produce(building, kind) or building.staffing * kind.rate
        fish = fish + (kind.makes == "food" and kind.shore and building.output or 0)
    end
    state.variety = math.min(3 * fish / math.max(state.made.food or 0, 1), 1)
end

local function share_food()
    local wanted = math.max(state.tally.appetite, 1)
    local lacking = wanted - economy.stock("food")
    if lacking > 0 and state.policies.food_imports == 1 then
        local price = IMPORT_MARKUP * tables.goods.food.price
        local bought = math.min(lacking, math.max(state.treasury, 0) / math.max(price, 0.01))
        state.stock.food = economy.stock("food") + bought
        ledger.book("imports", -bought * price)
    end
    state.appetite, state.ration = wanted, math.min(economy.stock("food") / wanted, 1)
    state.stock.food = math.max(economy.stock("food") - wanted, 0)
end

local function pay_upkeep()
    local upkeep = 0
    for _, building in ipairs(state.buildings) do
        upkeep = upkeep + town.kind(building).upkeep
    end
    local order = math.min(town.supply("state") / math.max(state.stats.population, 1), 1)
    ledger.book("upkeep", -upkeep * (1.4 - 0.4 * order))
    ledger.book("interest", math.min(state.treasury, 0) * MONTHLY_INTEREST)
end

-- What is not kept back for meals, or for next month's work in factories.
local function for_sale(good)
    if state.held[good.name] then
        return 0
    end
    local kept = good.name == "food" and FOOD_RESERVE_MONTHS * state.appetite or 0
    for _, building in ipairs(town.all("jobs")) do
        local kind = town.kind(building)
        for _, input in ipairs(kind.uses) do
            kept = kept + (input[1] == good.name and building.staffing * kind.rate * input[2] or 0)
        end
    end
    return math.max(economy.stock(good.name) - kept, 0)
end

local function sell(good, amount, account)
    local earned = amount * economy.price(good.name, amount / MONTHS_BETWEEN_SHIPS)
    state.stock[good.name] = economy.stock(good.name) - amount
    state.sold[good.name], state.earned[good.name] = amount / MONTHS_BETWEEN_SHIPS, earned
    ledger.book(account, earned)
    return earned
end

local function load_ship()
    local goods = table.move(tables.goods, 1, #tables.goods, 1, {})
    table.sort(goods, function(first, second)
        return economy.price(first.name, 0) > economy.price(second.name, 0)
    end)
    local room, earned = town.supply("cargo") * MONTHS_BETWEEN_SHIPS, 0
    state.left_behind = 0
    for _, good in ipairs(goods) do
        local offered = for_sale(good)
        if good.shipped then
            local loaded = math.min(offered, room)
            room, earned = room - loaded, earned + sell(good, loaded, "exports")
            state.left_behind = state.left_behind + (good.name ~= "food" and offered - loaded or 0)
        else
            sell(good, offered, "tourism")
        end
    end
    local dock = town.all("cargo")[1]
    if dock and earned > 0 then
        local text = reel.tr("A ship has paid ${amount}.", { amount = math.floor(earned) })
        news.report("export", text, { building = dock.id })
    end
end

local function move_markets()
    for _, good in ipairs(tables.goods) do
        local trend = state.trends[good.name] or 1
        trend = trend + 0.04 * (1 - trend) + 0.4 * dice.between(-good.swing, good.swing)
        state.trends[good.name] = reel.clamp(trend, 0.3, 2)
        state.stock[good.name] = economy.stock(good.name) * (1 - SPOILAGE)
    end
end

---Each good, with its price for a small amount, and what the last ship took and paid.
---@return table[]
function economy.exports()
    local list = {}
    for index, good in ipairs(tables.goods) do
        list[index] = {
            name = good.name,
            label = good.label,
            shipped = good.shipped,
            price = economy.price(good.name, 0),
            usual = good.price,
            stock = economy.stock(good.name),
            sold = (state.sold[good.name] or 0) * MONTHS_BETWEEN_SHIPS,
            earned = state.earned[good.name] or 0,
            is_held = state.held[good.name] == true,
        }
    end
    return list
end

function economy.pass_month()
    work()
    share_food()
    pay_upkeep()
    if state.month % MONTHS_BETWEEN_SHIPS == 1 then
        load_ship()
    end
    move_markets()
end

return economy
