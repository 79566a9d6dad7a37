-- What people make of their ruler: support, protests and elections.

local dice = require("rules.dice")
local folk = require("rules.folk")
local names = require("rules.names")
local news = require("rules.news")
local state = require("rules.state")
local town = require("rules.town")

local DAYS_A_YEAR = 360
-- The happiness at which a voter is undecided rises with the years.
local FIRST_HOPE, YEARLY_RISE_IN_HOPE, HIGHEST_HOPE = 0.495, 0.008, 0.65
local ANGRY = 0.2
local RIGGED_SHARE, CHANCE_OF_SCANDAL, SCANDAL = 0.1, 0.5, 0.22
local GRUDGES = { "jailing", "grief", "eviction", "robbery" }

local politics = { VOTING_AGE = 18 }

---The chance that somebody with this much support votes for the ruler.
---@param support number
---@return number
function politics.vote_chance(support)
    return reel.clamp(0.5 + 2 * (support - 0.5), 0, 1)
end

---@param id integer
---@return number chance
function politics.turnout(id)
    return 0.5 + 0.5 * folk:get(id, "duty")
end

local function feelings(id)
    local grudges = 0
    for _, name in ipairs(GRUDGES) do
        grudges = grudges + folk:get(id, name)
    end
    if grudges ~= 0 then
        grudges = grudges * (1.4 - 0.8 * folk:get(id, "forgiveness"))
    end
    return 0.6 * (grudges + folk:get(id, "dissent") + folk:get(id, "favour"))
end

local function judgement(citizen)
    local id = citizen.id
    local hope = math.min(FIRST_HOPE + YEARLY_RISE_IN_HOPE * state.day / DAYS_A_YEAR, HIGHEST_HOPE)
    local outlook = citizen.happiness + 0.12 * (folk:get(id, "optimism") - 0.5)
    local verdict = 0.5
        + 1.8 * (outlook - hope)
        + 0.7 * folk:get(id, "zeal") * (state.moods[citizen.faction] - 0.5)
        + 0.3 * (folk:get(id, "loyalty") - 0.5)
        - 0.15 * state.stats.shacks * folk:get(id, "generosity")
        + feelings(id)
        - state.scandal
    if state.policies.propaganda == 1 then
        verdict = verdict + 0.2 * state.airtime * folk:get(id, "gullibility")
    end
    return verdict
end

---Whether somebody would lead others in a protest.
---@param id integer
---@return boolean
function politics.is_leader(id)
    return folk:get(id, "leadership") > 0.7
end

local function agitate(id)
    local force = -0.12 * folk:get(id, "eloquence")
    folk:stir(dice.pick(state.living), "dissent", force)
    folk:stir(id, "dissent", force / 2)
    state.tally.ringleader = id
end

local function considers_protest(citizen)
    local id = citizen.id
    local nerve = folk:get(id, "courage") - 0.6 * state.fear - 0.15 * state.policies.curfew
    local chance = 3 * (ANGRY - citizen.support) * nerve * (0.5 + folk:get(id, "temper"))
    return dice.rolls(citizen.protesting and 2 * chance or chance)
end

---Moves somebody's support towards what they now think. The angry may stop work and protest.
---@param citizen Citizen
function politics.reflect(citizen)
    citizen.happiness = folk:contentment(citizen.id)
    local haste = state.day < 0 and 1 or 0.35 - 0.3 * folk:get(citizen.id, "patience")
    local support = citizen.support + haste * (judgement(citizen) - citizen.support)
    citizen.support = reel.clamp(support, 0, 1)
    local is_angry = citizen.support < ANGRY and not citizen.sentence
    citizen.protesting = is_angry and considers_protest(citizen) or nil
    if citizen.protesting and politics.is_leader(citizen.id) then
        agitate(citizen.id)
    end
end

local function count_votes()
    local yes, no = 0, 0
    for _, id in ipairs(state.living) do
        local citizen = state.citizens[id]
        local may_vote = folk:age(id) >= politics.VOTING_AGE and not citizen.sentence
        if may_vote and dice.rolls(politics.turnout(id)) then
            local is_for = dice.rolls(politics.vote_chance(citizen.support))
            yes, no = yes + (is_for and 1 or 0), no + (is_for and 0 or 1)
        end
    end
    return yes, no
end

local function hold_election()
    local yes, no = count_votes()
    local stolen = math.min(math.floor((yes + no) * RIGGED_SHARE * state.policies.rigging), no)
    yes, no = yes + stolen, no - stolen
    state.last_election = { year = state.year, yes = yes, no = no, won = yes > no }
    state.next_election = state.day + state.settings.elections * DAYS_A_YEAR
    local text = reel.tr("The election: {yes} votes for you, {no} against.", { yes = yes, no = no })
    news.report("election", text, { important = true })
    if stolen > 0 and dice.rolls(CHANCE_OF_SCANDAL + 0.4 * state.airtime) then
        state.scandal = state.scandal + SCANDAL
        news.report("news", reel.tr("Stuffed ballot boxes have been found!"), { important = true })
    end
end

local function report_protest()
    local leader, count = state.tally.ringleader, state.tally.protesters
    state.ringleader = state.citizens[leader] and leader or nil
    if state.ringleader and count >= 5 and state.month % 3 == 0 then
        local text = reel.trn(
            "{name} leads {n} protester to the palace.",
            "{name} leads {n} protesters to the palace.",
            count,
            { name = names.of(leader) }
        )
        local palace = town.all("state")[1]
        news.report("protest", text, { person = leader, building = palace and palace.id })
    end
end

function politics.pass_month()
    state.scandal = state.scandal * 0.985
    report_protest()
    if state.day == state.next_election then
        hold_election()
    elseif state.day + DAYS_A_YEAR == state.next_election then
        local text = reel.tr("There is an election in a year. The polls give you {percent}%.", {
            percent = math.floor(100 * state.stats.support),
        })
        news.report("election_soon", text, { important = true })
    end
end

return politics
