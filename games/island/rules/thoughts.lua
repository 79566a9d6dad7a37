-- What is on somebody's mind. Each thought comes from a number that the rules act on.

local folk = require("rules.folk")
local jobs = require("rules.jobs")
local names = require("rules.names")
local politics = require("rules.politics")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

local tr = reel.tr

local MOST_THOUGHTS = 6

-- For each need: when it is low, and when it is high.
local ON_NEEDS = {
    food = { tr("I go to bed hungry."), tr("We eat well here.") },
    housing = { tr("This is no place to raise a family."), tr("I love my home.") },
    health = { tr("I feel ill, and no doctor has time for me."), tr("I have never felt better.") },
    faith = { tr("There is no room for me in church."), tr("Sunday's sermon did me good.") },
    fun = { tr("There is nothing to do in the evening."), tr("What a night at the pub!") },
    safety = { tr("I bolt my door at night."), tr("The streets are safe.") },
    liberty = { tr("One has to watch what one says."), tr("I can speak my mind.") },
    work = { tr("My job is wearing me out."), tr("I like what I do.") },
    income = { tr("The money never lasts the month."), tr("I have money to spare.") },
    nature = { tr("The air here makes me cough."), tr("It is lovely where I live.") },
}

local ON_OPINIONS = {
    grief = tr("We buried one of ours too young. A better ruler would have saved them."),
    eviction = tr("They tore down our family's home."),
    robbery = tr("Our family was robbed. Where were the police?"),
    dissent = tr("They say the ruler must go, and I begin to agree."),
}

local thoughts = {}

local function think(list, mood, text)
    list[#list + 1] = { text = text, mood = reel.clamp(mood, -1, 1) }
end

local function on_need(citizen, person, need, is_low)
    if need == "work" and citizen.unit == "idler" then
        return tr("Nobody has work for me.")
    elseif need == "housing" and person.home == 0 then
        return tr("I sleep under the stars.")
    elseif citizen.sentence and (need == "work" or need == "liberty") then
        return nil
    end
    return ON_NEEDS[need] and ON_NEEDS[need][is_low and 1 or 2]
end

local function weigh_needs(list, citizen, person, needs)
    for _, need in ipairs(needs) do
        local level = folk:get(citizen.id, need.name)
        local text = (level < 0.35 or level > 0.72)
            and on_need(citizen, person, need.name, level < 0.5)
        if text then
            local care = math.sqrt(need.weight / 2) * (0.5 + folk:get(citizen.id, need.trait))
            think(list, (level - 0.55) * 1.5 * care, text)
        end
    end
end

local function on_jailing(id)
    for _, relative in ipairs(folk:kin(id)) do
        local kin = state.citizens[relative.person]
        if kin and kin.sentence then
            return tr("They have locked up {name}, one of my family.", { name = names.of(kin.id) })
        end
    end
    return tr("My family has not forgotten the jail.")
end

local function weigh_opinions(list, citizen)
    local id = citizen.id
    local jailing, favour = folk:get(id, "jailing"), folk:get(id, "favour")
    if citizen.sentence then
        local months = citizen.sentence
        think(
            list,
            -1,
            reel.trn("{n} more month in this cell.", "{n} more months in this cell.", months)
        )
    elseif jailing < -0.03 then
        think(list, 2 * jailing - 0.3, on_jailing(id))
    end
    if favour > 0.03 then
        think(list, 2 * favour + 0.2, tr("The ruler has been good to my family."))
    elseif favour < -0.03 then
        think(list, 2 * favour - 0.2, tr("The ruler thinks that we can be bought."))
    end
    for name, text in pairs(ON_OPINIONS) do
        if folk:get(id, name) < -0.05 then
            think(list, 2 * folk:get(id, name) - 0.1, text)
        end
    end
end

local function weigh_politics(list, citizen)
    local mood = 3 * (state.moods[citizen.faction] - 0.5) * folk:get(citizen.id, "zeal")
    if math.abs(mood) > 0.25 then
        local text = mood > 0 and tr("The ruler listens to people like me.")
            or tr("The ruler cares nothing for what we stand for.")
        think(list, mood, text)
    end
    if citizen.protesting then
        local text = politics.is_leader(citizen.id) and tr("Follow me, to the palace!")
            or tr("I will not work another day for this ruler.")
        think(list, -1, text)
    end
    if state.scandal > 0.05 then
        think(list, -3 * state.scandal, tr("The last election was a fraud."))
    end
end

local function weigh_family(list, citizen, person)
    for _, relative in ipairs(folk:kin(citizen.id)) do
        local is_baby = relative.alive and folk:age(relative.person) < 1
        if is_baby and relative.relation == "child" then
            think(list, 0.7, tr("Little {name} has my eyes.", { name = names.of(relative.person) }))
        end
    end
    if citizen.unit == "pupil" and town.find(citizen.school) then
        think(list, 0.4, tr("I am learning my letters."))
    elseif citizen.unit == "pupil" and jobs.level(citizen) == 0 then
        think(list, -0.4, tr("There is no seat for me at school."))
    elseif person.spouse == 0 and person.age > 20 and folk:get(citizen.id, "romance") > 0.65 then
        think(list, -0.2, tr("I wish I had somebody."))
    end
end

---@param citizen Citizen
---@return boolean
function thoughts.is_child(citizen)
    return citizen.unit == "infant" or citizen.unit == "pupil"
end

---The needs that somebody has: children have three.
---@param citizen Citizen
---@return table[]
function thoughts.needs_of(citizen)
    local needs = tables.needs
    return thoughts.is_child(citizen) and { needs.food, needs.housing, needs.health } or needs
end

---@param citizen Citizen
---@return { text: string, mood: number }[] strongest_first
function thoughts.of(citizen)
    local list, person = {}, folk:person(citizen.id)
    weigh_opinions(list, citizen)
    weigh_family(list, citizen, person)
    if thoughts.is_child(citizen) then
        weigh_needs(list, citizen, person, { tables.needs.food, tables.needs.health })
    else
        weigh_needs(list, citizen, person, tables.needs)
        weigh_politics(list, citizen)
    end
    table.sort(list, function(first, second)
        return math.abs(first.mood) > math.abs(second.mood)
    end)
    if not list[1] then
        think(list, 0, tr("Another day on the island."))
    end
    return table.move(list, 1, math.min(#list, MOST_THOUGHTS), 1, {})
end

return thoughts
