-- The rules of Island, as the rest of the game sees them. They draw nothing and read no input.
-- Text comes as phrases, apart from people's names.

local advice = require("rules.advice")
local calendar = require("rules.calendar")
local census = require("rules.census")
local economy = require("rules.economy")
local factions = require("rules.factions")
local fate = require("rules.fate")
local founding = require("rules.founding")
local land = require("rules.land")
local ledger = require("rules.ledger")
local news = require("rules.news")
local orders = require("rules.orders")
local play_demo = require("rules.demo")
local politics = require("rules.politics")
local portraits = require("rules.portraits")
local scenarios = require("rules.scenarios")
local state = require("rules.state")
local tables = require("rules.tables")
local thoughts = require("rules.thoughts")
local town = require("rules.town")
local trips = require("rules.trips")

local SAVE_VERSION = 1
local TICKS_BETWEEN_LOOKS_AT_TABLES = 15

local game = {
    ---In seconds.
    MONTH = 6,
    CELL = land.CELL,
    MOST_WAGE = tables.MOST_WAGE,
    BRIBE = orders.BRIBE,
    CREDIT = orders.CREDIT,
    ---To read, and never to write.
    state = state,
    tables = tables,

    events = news.take,
    terrain = land.terrain,
    building = town.find,
    building_at = town.at,
    describe_building = portraits.building,
    describe = portraits.person,
    looks = portraits.looks,
    series = census.series,
    scenarios = scenarios.read,
    exports = economy.exports,
    advice = advice,

    can_build = orders.can_build,
    build = orders.build,
    demolish = orders.demolish,
    set_wage = orders.set_wage,
    set_export = orders.set_export,
    set_policy = orders.set_policy,
    jail = orders.jail,
    pardon = orders.pardon,
    bribe = orders.bribe,
}

local is_demo = false

---Reads the tables. Call it once.
---@param options? { terrain?: table } What to lay over the terrain's def.
function game.open(options)
    land.looks = options and options.terrain or {}
    reel.save.set_version(SAVE_VERSION)
    local _, problem = tables.refresh()
    if problem then
        error(problem, 0)
    end
end

---The knobs of the sandbox, each with `name`, `label`, `low`, `high`, `step` and `default`.
---@return table[]
function game.settings()
    return scenarios.SETTINGS
end

---Ends any game, and shows the land of some settings with no town on it.
---@param settings table<string, number>
function game.preview(settings)
    founding.clear()
    state.buildings, state.living = {}, {}
    town.index()
    land.raise(scenarios.sandbox(settings))
end

---@param choice string|table<string, number> The name of a scenario, or the sandbox's settings.
---@return boolean? has_started
---@return string? problem
function game.start(choice)
    local scenario = type(choice) == "table" and scenarios.sandbox(choice)
        or scenarios.read()[choice]
    if not scenario then
        return nil, reel.tr("There is no scenario {name}.", { name = choice })
    elseif scenario.problem then
        return nil, scenario.problem
    elseif not founding.found(scenario) then
        return nil, reel.tr("This island has no level land for a town.")
    end
    return true
end

---Call it from `reel.loaded`.
function game.loaded()
    trips.forget()
    news.take()
    if state.day then
        land.make(state.settings)
        founding.follow_tables()
        news.report("loaded", reel.tr("Welcome back."))
    end
end

local function follow_edits()
    local has_changed, problem = tables.refresh()
    if problem then
        warn(problem)
        news.report("tables_problem", problem, { important = true })
    elseif has_changed then
        if state.day then
            founding.follow_tables()
        end
        news.report("tables", reel.tr("The tables have changed."))
    end
end

---Lets time pass. The island is the same however it is cut up.
---@param seconds number
function game.tick(seconds)
    if reel.ticks() % TICKS_BETWEEN_LOOKS_AT_TABLES == 0 then
        follow_edits()
    end
    if not state.day or state.outcome then
        return
    end
    state.clock = state.clock + seconds * calendar.DAYS / game.MONTH
    while state.clock >= 1 and not state.outcome do
        state.clock = state.clock - 1
        calendar.pass_day()
        if is_demo and state.day % calendar.DAYS == 0 then
            play_demo()
        end
    end
    state.clock = state.outcome and 0 or state.clock
end

---Lets the demo player rule from now on.
---@param plays? boolean False takes the island back.
function game.demo(plays)
    is_demo = plays ~= false
end

---@param point reel.vec3
---@return integer column
---@return integer row
function game.cell_at(point)
    return land.index_at(point.x), land.index_at(point.z)
end

---The middle of a building that would stand there.
---@param kind string
---@param column integer
---@param row integer
---@return reel.vec3
function game.site(kind, column, row)
    return town.site(tables.buildings[kind], column, row)
end

---@return integer[] living
function game.people()
    return state.living or {}
end

---@param id integer Somebody who is alive.
---@return number x
---@return number z
---@return number heading_x
---@return number heading_z
---@return string pose "walk", "work", "stand", "protest" or "inside".
function game.whereabouts(id)
    local citizen = state.citizens[id]
    if not citizen then
        return 0, 0, 1, 0, "inside"
    end
    return trips.whereabouts(citizen, state.day + state.clock)
end

---@param name string
---@return number[] quarters
function game.history(name)
    return state.history[name] or {}
end

---@return { text: string, met: boolean, progress: number }[]
function game.goals()
    local list = {}
    for index, goal in ipairs(state.goals) do
        local is_met, progress = fate.measure(goal)
        list[index] = { text = fate.describe_goal(goal), met = is_met, progress = progress }
    end
    return list
end

---@return { name: string, label: string, wish: string, members: integer, support: number }[]
function game.factions()
    local list, by_name = {}, {}
    for index, faction in ipairs(factions) do
        list[index] = { name = faction.name, label = faction.label, wish = faction.wish }
        list[index].members, list[index].support, by_name[faction.name] = 0, 0, list[index]
    end
    for _, id in ipairs(state.living) do
        local citizen = state.citizens[id]
        local row = by_name[citizen.faction]
        if not thoughts.is_child(citizen) then
            row.members = row.members + 1
            row.support = row.support
                + (politics.vote_chance(citizen.support) - row.support) / row.members
        end
    end
    return list
end

---The last twelve months. Income is above 0.
---@return { label: string, amount: number }[]
function game.ledger()
    local list = {}
    for index, account in ipairs(ledger.ACCOUNTS) do
        list[index] = { label = account.label, amount = ledger.yearly(account.name) }
    end
    return list
end

return game
