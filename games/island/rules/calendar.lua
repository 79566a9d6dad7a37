-- The order in which things happen in a day, a month and a year.

local census = require("rules.census")
local economy = require("rules.economy")
local factions = require("rules.factions")
local fate = require("rules.fate")
local homes = require("rules.homes")
local jobs = require("rules.jobs")
local justice = require("rules.justice")
local ledger = require("rules.ledger")
local lives = require("rules.lives")
local news = require("rules.news")
local politics = require("rules.politics")
local services = require("rules.services")
local state = require("rules.state")
local turn = require("rules.turn")

local DAYS, MONTHS = 30, 12

local calendar = { DAYS = DAYS }

function calendar.set_date()
    state.month = math.floor(state.day / DAYS) % MONTHS + 1
    state.year = state.first_year + math.floor(state.day / (DAYS * MONTHS))
end

local function close_month()
    local tally = state.tally
    ledger.book("wages", -tally.wages)
    ledger.book("welfare", -tally.welfare)
    ledger.book("rents", tally.rents)
    ledger.book("fees", tally.fees)
    economy.pass_month()
    ledger.close_month()
    census.take()
    factions.pass_month()
    homes.pass_month()
    jobs.pass_month()
    services.pass_month()
    justice.pass_month()
    politics.pass_month()
    if state.day > 0 then
        lives.pass_month()
        if state.month % 3 == 1 then
            census.record()
        end
        fate.pass_month()
    end
    census.begin_month()
end

function calendar.pass_day()
    local today = state.day % DAYS
    services.pass_day(DAYS)
    for _, id in ipairs(state.living) do
        if id % DAYS == today and state.citizens[id] then
            turn.take(state.citizens[id])
        end
    end
    lives.pass_time(1 / (DAYS * MONTHS))
    state.day = state.day + 1
    if state.day % DAYS ~= 0 then
        return
    end
    calendar.set_date()
    close_month()
    if state.month == 1 and state.day > 0 and not state.outcome then
        news.report("year", reel.tr("The year {year} begins.", { year = state.year }))
        fate.begin_year()
    end
end

return calendar
