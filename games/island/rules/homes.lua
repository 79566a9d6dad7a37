-- Households choose the best home that they can afford, or else put up a shack.

local dice = require("rules.dice")
local folk = require("rules.folk")
local land = require("rules.land")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

-- A home must be this much better to be worth the move.
local WORTH_MOVING = 0.08
local SHACK_TRIES = 40

local homes = {}

---What an adult pays in a month.
---@param home Building
---@return number
function homes.rent(home)
    return town.kind(home).rent * state.policies.rent / 100
end

local function appeal(home, workplace)
    local commute = workplace and town.distance(home, workplace) or 0
    return town.kind(home).comfort - 0.15 * home.pollution - commute / 1200
end

local function has_room(home, count)
    local room = folk:occupancy(home.id)
    return room.beds - room.residents >= count
end

local function move(household, home)
    for _, member in ipairs(household) do
        folk:house(member, home.id)
    end
end

local function put_up_shack(near)
    local kind = tables.buildings.shack
    for try = 1, SHACK_TRIES do
        local reach = 3 + math.floor(try / 2)
        local column = land.index_at(near.x) + dice.whole(-reach, reach)
        local row = land.index_at(near.z) + dice.whole(-reach, reach)
        if town.fits(kind, column, row) then
            return town.add(kind, column, row)
        end
    end
end

local function best_home(household, budget, workplace, least_appeal)
    local best
    for _, home in ipairs(town.all("homes")) do
        if not home.is_full and homes.rent(home) <= budget then
            local worth = appeal(home, workplace)
            if worth > least_appeal and has_room(home, #household) then
                best, least_appeal = home, worth
            end
        end
    end
    return best
end

local function lives_apart(household, home)
    for _, member in ipairs(household) do
        if folk:person(member).home ~= home.id then
            return true
        end
    end
    return false
end

-- Somebody who is alone squeezes in with kin before building.
local function lodge_with_kin(id)
    for _, relative in ipairs(folk:kin(id)) do
        local home = relative.alive and folk:person(relative.person).home or 0
        if home ~= 0 and town.find(home).kind == "shack" and folk:house(id, home) then
            return true
        end
    end
    return false
end

local function shared_income(citizen, person)
    local spouse = state.citizens[person.spouse]
    return spouse and (citizen.income + spouse.income) / 2 or citizen.income
end

---Finds the household of a citizen a better home, if there is one, and brings it together.
---@param citizen Citizen
function homes.review(citizen)
    local household = folk:household(citizen.id)
    -- Whoever earns most decides.
    for _, member in ipairs(household) do
        citizen = state.citizens[member].income > citizen.income and state.citizens[member]
            or citizen
    end
    local id, person = citizen.id, folk:person(citizen.id)
    local home, workplace = town.find(person.home), town.find(person.job)
    local budget = shared_income(citizen, person) * (0.22 + 0.25 * folk:get(id, "pride"))
    -- People hold on to a home that they could not afford to move into.
    local can_stay = home and homes.rent(home) <= 2 * budget + 1
    if home and can_stay and lives_apart(household, home) then
        can_stay = home.kind ~= "shack" and has_room(home, #household - 1)
    end
    local least_appeal = can_stay and appeal(home, workplace) + WORTH_MOVING or -math.huge
    local chosen = best_home(household, budget, workplace, least_appeal) or can_stay and home
    if not chosen and not (#household == 1 and lodge_with_kin(id)) then
        chosen = put_up_shack(workplace or home or land.start)
    end
    if chosen then
        move(household, chosen)
    end
end

---Pays rent, and sets what the household has left and how well it is housed.
---@param citizen Citizen
---@param person reel.person
---@param home Building?
function homes.live(citizen, person, home)
    local rent = home and math.min(homes.rent(home), shared_income(citizen, person)) or 0
    state.tally.rents = state.tally.rents + rent
    citizen.means = shared_income(citizen, person) - rent
    local comfort = home and town.kind(home).comfort or 0
    local fuss = 0.7 + 0.6 * folk:get(citizen.id, "tidiness")
    folk:set(citizen.id, "housing", 1 - (1 - comfort) * fuss)
    folk:set(citizen.id, "nature", 0.72 - 0.7 * (home and home.pollution or 0))
end

---Clears away empty shacks, and notes which homes are not worth asking at.
function homes.pass_month()
    for _, shack in ipairs(town.all("shacks")) do
        if folk:occupancy(shack.id).residents == 0 then
            town.remove(shack)
        end
    end
    for _, home in ipairs(town.all("homes")) do
        home.is_full = not has_room(home, 1) or nil
    end
end

return homes
