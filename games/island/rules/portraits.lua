-- People and buildings in words, for panels. Nothing here changes the island.

local factions = require("rules.factions")
local folk = require("rules.folk")
local homes = require("rules.homes")
local jobs = require("rules.jobs")
local names = require("rules.names")
local politics = require("rules.politics")
local state = require("rules.state")
local tables = require("rules.tables")
local thoughts = require("rules.thoughts")
local town = require("rules.town")

local tr = reel.tr

local LOOKS =
    { "height", "build", "skin", "hair", "hair_style", "beard", "hat", "glasses", "dress" }

local RELATIONS = {
    spouse = { female = tr("Wife"), male = tr("Husband") },
    parent = { female = tr("Mother"), male = tr("Father") },
    child = { female = tr("Daughter"), male = tr("Son") },
    sibling = { female = tr("Sister"), male = tr("Brother") },
    grandparent = { female = tr("Grandmother"), male = tr("Grandfather") },
    grandchild = { female = tr("Granddaughter"), male = tr("Grandson") },
    aunt_or_uncle = { female = tr("Aunt"), male = tr("Uncle") },
    niece_or_nephew = { female = tr("Niece"), male = tr("Nephew") },
    cousin = { female = reel.trc("female", "Cousin"), male = reel.trc("male", "Cousin") },
    in_law = { female = tr("In-law"), male = tr("In-law") },
}

-- On the way, and there.
local DOINGS = {
    home = { tr("Going home"), tr("At home") },
    work = { tr("Going to work"), tr("Working") },
    study = { tr("Going to class"), tr("In class") },
    health = { tr("Going to the doctor"), tr("At the doctor's") },
    faith = { tr("Going to church"), tr("In church") },
    fun = { tr("Going out"), tr("At the pub") },
    stroll = { tr("Out for a walk"), tr("Passing the time") },
    protest = { tr("Marching on the palace"), tr("Protesting") },
    jail = { tr("In jail"), tr("In jail") },
}

local SCHOOLING = { tr("Cannot read"), tr("Has been to school"), tr("Has a degree") }

local portraits = {}

---@param id integer
---@return table
function portraits.looks(id)
    local person, citizen = folk:person(id), state.citizens[id]
    local looks = { sex = person.sex, age = person.age, unit = citizen and citizen.unit or "idler" }
    for _, name in ipairs(LOOKS) do
        looks[name] = folk:get(id, name)
    end
    return looks
end

local function family_of(id)
    local family = {}
    for index, relative in ipairs(folk:kin(id)) do
        family[index] = {
            id = relative.person,
            name = names.of(relative.person),
            relation = RELATIONS[relative.relation][folk:person(relative.person).sex],
            alive = relative.alive,
            closeness = math.min(2 * relative.closeness, 1),
        }
    end
    return family
end

local function values_of(id, rows)
    local values = {}
    for index, row in ipairs(rows) do
        values[index] = {
            name = row.name,
            label = row.label,
            group = row.group,
            value = folk:get(id, row.name),
        }
    end
    return values
end

local function faction_label(name)
    for _, faction in ipairs(factions) do
        if faction.name == name then
            return faction.label
        end
    end
end

local function describe_life(portrait, citizen, person)
    local trip, is_child = citizen.trip, thoughts.is_child(citizen)
    portrait.unit = tables.units[citizen.unit].label
    portrait.doing = DOINGS[trip.purpose][state.day < trip.arrives and 1 or 2]
    portrait.home = person.home ~= 0 and person.home or nil
    portrait.work = person.job ~= 0 and person.job or town.find(citizen.school) and citizen.school
    portrait.schooling, portrait.income = SCHOOLING[jobs.level(citizen) + 1], citizen.income
    portrait.needs = values_of(citizen.id, thoughts.needs_of(citizen))
    portrait.thoughts = thoughts.of(citizen)
    portrait.happiness, portrait.support = citizen.happiness, politics.vote_chance(citizen.support)
    portrait.jailed, portrait.is_child = citizen.sentence ~= nil, is_child
    if is_child then
        portrait.happiness = 0
        for _, need in ipairs(portrait.needs) do
            portrait.happiness = portrait.happiness + need.value / #portrait.needs
        end
    end
end

---Anybody who has ever lived here.
---@param id integer
---@return table
function portraits.person(id)
    local person, citizen = folk:person(id), state.citizens[id]
    local fate = state.emigrants[id] and tr("Has left the island") or tr("Has died")
    local portrait = {
        name = names.of(id),
        alive = person.alive,
        sex = person.sex,
        age = math.floor(person.age),
        unit = fate,
        doing = "",
        happiness = 0,
        support = 0,
        jailed = false,
        faction = faction_label(citizen and citizen.faction or factions.choose(id)),
        needs = {},
        thoughts = {},
        traits = values_of(id, tables.traits),
        family = family_of(id),
    }
    if citizen then
        describe_life(portrait, citizen, person)
    end
    return portrait
end

local function percent(share)
    return math.floor(100 * share + 0.5)
end

local function describe_output(building, kind)
    local values = { amount = math.floor(building.output + 0.5) }
    if kind.makes then
        values.good = tables.goods[kind.makes].label
        return tr("{good}: {amount} a month", values)
    elseif kind.serves == "school" or kind.serves == "college" then
        return tr("Seats: {amount}", values)
    elseif kind.serves == "cargo" then
        return tr("Cargo: {amount} a month", values)
    elseif kind.serves == "health" or kind.serves == "faith" or kind.serves == "fun" then
        return tr("Visits: {amount} a month", values)
    end
    return tr("Enough for {amount} people", values)
end

local function describe_work(lines, building, kind, room)
    local unit = jobs.unit_of(building)
    lines[#lines + 1] = tr("{unit}: {count} of {most}, at ${wage} a month", {
        unit = unit.label,
        count = room.workers,
        most = room.jobs,
        wage = jobs.wage(unit),
    })
    lines[#lines + 1] = (kind.makes or kind.serves) and describe_output(building, kind) or nil
    if kind.site then
        lines[#lines + 1] = tr("Site: {percent}%", { percent = percent(building.quality) })
    end
    if building.unfilled >= 3 then
        lines[#lines + 1] = unit.schooling > 0 and tr("It lacks workers with the schooling.")
            or tr("It lacks workers. Better pay would draw them.")
    end
end

---@param id integer
---@return table? portrait
function portraits.building(id)
    local building = town.find(id)
    if not building then
        return nil
    end
    local kind, room, lines = town.kind(building), folk:occupancy(id), {}
    if kind.jobs > 0 then
        describe_work(lines, building, kind, room)
    end
    if kind.beds > 0 then
        lines[#lines + 1] =
            tr("Residents: {count} of {most}", { count = room.residents, most = room.beds })
        lines[#lines + 1] = tr("Rent: ${amount} for each adult", {
            amount = ("%.2f"):format(homes.rent(building)),
        })
        lines[#lines + 1] = tr("Police cover: {percent}%", { percent = percent(building.cover) })
    end
    if building.pollution > 0.05 then
        lines[#lines + 1] = tr("Pollution: {percent}%", { percent = percent(building.pollution) })
    end
    if kind.upkeep > 0 then
        lines[#lines + 1] = tr("Upkeep: ${amount} a month", { amount = kind.upkeep })
    end
    return {
        title = kind.label,
        description = kind.description,
        lines = lines,
        workers = folk:workers(id),
        residents = folk:residents(id),
    }
end

return portraits
