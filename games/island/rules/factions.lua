-- Factions. Each judges the ruler by something else, so nobody pleases them all.

local folk = require("rules.folk")
local ledger = require("rules.ledger")
local state = require("rules.state")
local town = require("rules.town")

---@class Faction
---@field name string Also the trait that draws people to it.
---@field label string
---@field wish string
---@field judge fun(stats: table, policies: table): number About 0 to 1.

---@class Factions
---@field [integer] Faction
local factions = {
    {
        name = "equality",
        label = reel.tr("Workers"),
        wish = reel.tr("Work and a roof for all, fair pay and short hours."),
        judge = function(stats, policies)
            local overtime = (policies.hours - 44) / 40
            return 0.35 + 0.8 * stats.income_need - stats.unemployed - 0.4 * stats.shacks - overtime
        end,
    },
    {
        name = "enterprise",
        label = reel.tr("Merchants"),
        wish = reel.tr("Large exports, and books that balance."),
        judge = function(stats)
            local profit = ledger.balance() / math.max(stats.income, 1)
            local debt = state.treasury < 0 and 0.25 or 0
            return 0.1 + stats.exports / math.max(stats.population, 1) / 160 + 0.6 * profit - debt
        end,
    },
    {
        name = "tradition",
        label = reel.tr("The faithful"),
        wish = reel.tr("Churches, large families and few pubs."),
        judge = function(stats, policies)
            local pubs = 200 * #town.all("fun") / math.max(stats.population, 1)
            return 0.1 + 0.9 * stats.faith + 0.08 * policies.child_benefit - 0.25 * pubs
        end,
    },
    {
        name = "order",
        label = reel.tr("Patriots"),
        wish = reel.tr("Safe streets, a firm hand and closed doors."),
        judge = function(stats, policies)
            local firmness = 0.15 * policies.curfew + 0.3 * state.fear - 0.15 * policies.immigration
            return stats.safety + firmness - 2 * stats.unrest
        end,
    },
    {
        name = "conservation",
        label = reel.tr("Greens"),
        wish = reel.tr("No mines, no smoke and no felling."),
        judge = function(stats)
            local dirt = 0
            for _, source in ipairs(town.all("pollution")) do
                dirt = dirt + math.max(town.kind(source).pollution, 0)
            end
            return 0.15 + stats.nature - 0.16 * dirt
        end,
    },
    {
        name = "learning",
        label = reel.tr("Scholars"),
        wish = reel.tr("Schools, a college and liberty."),
        judge = function(stats)
            local college = town.supply("college") > 0 and 0.15 or 0
            return 0.5 * stats.literacy + 0.8 * stats.liberty + college - 0.25
        end,
    },
}

---@param id integer
---@return string name
function factions.choose(id)
    local best, strongest = "", -1
    for _, faction in ipairs(factions) do
        local pull = folk:get(id, faction.name)
        if pull > strongest then
            best, strongest = faction.name, pull
        end
    end
    return best
end

function factions.pass_month()
    for _, faction in ipairs(factions) do
        state.moods[faction.name] = reel.clamp(faction.judge(state.stats, state.policies), 0, 1)
    end
end

return factions
