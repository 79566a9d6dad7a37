-- All that a ruler can do. Each order gives a true value, or nil and the reason.

local folk = require("rules.folk")
local justice = require("rules.justice")
local land = require("rules.land")
local ledger = require("rules.ledger")
local politics = require("rules.politics")
local state = require("rules.state")
local tables = require("rules.tables")
local town = require("rules.town")

local OBSTACLES = {
    crowded = reel.tr("It is too near another building."),
    ground = reel.tr("The ground is too steep, too wet or out of reach."),
    shore = reel.tr("It must stand by the sea."),
}
local NO_MONEY = reel.tr("The treasury cannot pay for it.")

local orders = {
    BRIBE = 250,
    ---How far into debt building may go.
    CREDIT = 5000,
}

local function is_in_power()
    return state.day ~= nil and not state.outcome
end

local function refuse_out_of_power()
    return nil, reel.tr("You are not in power.")
end

---@return table row
local function row_named(rows, name, what)
    if type(name) ~= "string" or not rows[name] then
        error(("there is no %s '%s'%s"):format(what, name, reel.suggest(tostring(name), rows)), 3)
    end
    return rows[name]
end

-- Shacks make way for anything, and their people resent it.
local function shacks_in_the_way(kind, column, row)
    local shacks = {}
    for z = row - 1, row + kind.size do
        for x = column - 1, column + kind.size do
            local other = town.at(x, z)
            if other and other.kind ~= "shack" then
                return nil
            end
            shacks[#shacks + 1] = other
        end
    end
    return shacks
end

local function pull_down(building, grudge)
    local residents = folk:residents(building.id)
    town.remove(building)
    if residents[1] then
        folk:stir(residents[1], "eviction", -grudge)
    end
    for index = 2, #residents do
        folk:change(residents[index], "eviction", -grudge)
    end
end

---@param name string
---@param column integer
---@param row integer
---@return boolean? can
---@return string? reason
---@return number? quality How good the site is, from 0 to 1.
function orders.can_build(name, column, row)
    local kind = row_named(tables.buildings, name, "building")
    if not is_in_power() then
        return refuse_out_of_power()
    end
    local quality = land.quality(kind.site, column, row, kind.size)
    local obstacle = town.ground_obstacle(kind, column, row)
        or not shacks_in_the_way(kind, column, row) and "crowded"
    if not kind.buildable then
        return nil, reel.tr("That is not yours to build."), quality
    elseif obstacle then
        return nil, OBSTACLES[obstacle], quality
    elseif state.treasury + orders.CREDIT < kind.cost then
        return nil, NO_MONEY, quality
    end
    return true, nil, quality
end

---@param name string
---@param column integer
---@param row integer
---@return Building? building
---@return string? reason
function orders.build(name, column, row)
    local can, reason = orders.can_build(name, column, row)
    if not can then
        return nil, reason
    end
    local kind = tables.buildings[name]
    for _, shack in ipairs(shacks_in_the_way(kind, column, row) or {}) do
        if town.find(shack.id) then
            pull_down(shack, 0.15)
        end
    end
    ledger.book("building", -kind.cost)
    return town.add(kind, column, row)
end

---@param id integer
---@return boolean? done
---@return string? reason
function orders.demolish(id)
    local building = town.find(id)
    if not is_in_power() then
        return refuse_out_of_power()
    elseif not building then
        return nil, reel.tr("It is gone already.")
    elseif building.kind == "palace" then
        return nil, reel.tr("You would have nowhere to rule from.")
    end
    pull_down(building, 0.3)
    return true
end

---@param name string
---@param amount number
---@return boolean? done
---@return string? reason
function orders.set_wage(name, amount)
    local unit = row_named(tables.units, name, "unit")
    if not is_in_power() then
        return refuse_out_of_power()
    elseif not unit.wage then
        return nil, reel.tr("That is not a job.")
    end
    state.wages_set[name] = math.floor(reel.clamp(amount, 1, tables.MOST_WAGE) + 0.5)
    state.wages[name] = state.wages_set[name]
    return true
end

---@param name string
---@param value number|boolean
---@return boolean? done
---@return string? reason
function orders.set_policy(name, value)
    local policy = row_named(tables.policies, name, "policy")
    if not is_in_power() then
        return refuse_out_of_power()
    end
    local amount = tonumber(value) or value and policy.high or policy.low
    local steps =
        math.floor((reel.clamp(amount, policy.low, policy.high) - policy.low) / policy.step + 0.5)
    state.policies[name] = math.min(policy.low + steps * policy.step, policy.high)
    return true
end

---A good that is not exported stays in store, where it slowly spoils.
---@param name string
---@param is_exported boolean
---@return boolean? done
---@return string? reason
function orders.set_export(name, is_exported)
    local good = row_named(tables.goods, name, "good")
    if not is_in_power() then
        return refuse_out_of_power()
    elseif not good.shipped then
        return nil, reel.tr("That cannot be stored.")
    end
    state.held[name] = not is_exported or nil
    return true
end

local function adult(id)
    if not is_in_power() then
        return refuse_out_of_power()
    elseif not state.citizens[id] then
        return nil, reel.tr("They are beyond your reach.")
    elseif folk:age(id) < politics.VOTING_AGE and not state.citizens[id].sentence then
        return nil, reel.tr("Leave the children alone.")
    end
    return state.citizens[id]
end

---@param id integer
---@return boolean? done
---@return string? reason
function orders.jail(id)
    local citizen, reason = adult(id)
    if not citizen then
        return nil, reason
    elseif citizen.sentence then
        return nil, reel.tr("They are in jail already.")
    end
    local jail = justice.find_cell()
    if not jail then
        return nil, reel.tr("No police station has a free cell.")
    end
    justice.jail(citizen, jail)
    return true
end

---It takes back half of the grudge, so jailing and pardoning never pays.
---@param id integer
---@return boolean? done
---@return string? reason
function orders.pardon(id)
    local citizen, reason = adult(id)
    if not citizen then
        return nil, reason
    elseif not citizen.sentence then
        return nil, reel.tr("They are not in jail.")
    end
    folk:stir(id, "favour", citizen.is_thief and 0.025 or 0.4)
    state.fear = math.max(state.fear - (citizen.is_thief and 0 or 0.02), 0)
    justice.release(citizen)
    return true
end

---The honest take the money, and offence.
---@param id integer
---@return boolean? done
---@return string? reason
function orders.bribe(id)
    local citizen, reason = adult(id)
    if not citizen then
        return nil, reason
    elseif state.treasury < orders.BRIBE then
        return nil, NO_MONEY
    end
    ledger.book("other", -orders.BRIBE)
    folk:stir(id, "favour", 1.6 * (0.68 - folk:get(id, "honesty")))
    return true
end

return orders
