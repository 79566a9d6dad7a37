-- What lies on the level's pads, what it gives, and how much a fighter needs it.

local arsenal = require("arsenal")

local REACH = 1.1

---@class Goods
---@field delay number The seconds that it takes to come back.
---@field color string
---@field need fun(fighter: Fighter): number From 0, for no use at all, to 1.
---@field give fun(fighter: Fighter)

---@class Pickup
---@field kind string
---@field goods Goods
---@field position reel.vec3
---@field entity reel.entity Hidden while it is taken.

local function room_for_ammo(fighter, slot)
    local gun = fighter.guns[slot]
    return fighter.has[slot] and 1 - gun.ammo / gun:weapon_status().max_ammo or 0
end

local function refill(fighter, slot)
    fighter.guns[slot].ammo = fighter.guns[slot].ammo + arsenal[slot].refill
end

local function weapon(slot, delay, color)
    return {
        delay = delay,
        color = color,
        need = function(fighter)
            return fighter:can_fire(slot) and room_for_ammo(fighter, slot) * 0.2 or 0.25 * slot
        end,
        give = function(fighter)
            if fighter.has[slot] then
                refill(fighter, slot)
            else
                fighter.has[slot] = true
                if not fighter.machine then -- A client takes it out when it hears of it.
                    fighter:take_out(math.max(slot, fighter.slot))
                end
            end
        end,
    }
end

local function supply(stat, amount, delay, color, worth)
    return {
        delay = delay,
        color = color,
        need = function(fighter)
            return (1 - fighter[stat] / 100) * worth
        end,
        give = function(fighter)
            fighter[stat] = math.min(fighter[stat] + amount, 100)
        end,
    }
end

---@type table<string, Goods>
local GOODS = {
    health = supply("health", 50, 12, "#4dff8a", 1),
    armour = supply("armour", 60, 25, "#58c8ff", 0.45),
    shotgun = weapon(2, 8, "#58e6ff"),
    launcher = weapon(3, 14, "#ff6a40"),
    ammo = {
        delay = 10,
        color = "#ffb03a",
        need = function(fighter)
            local room = room_for_ammo(fighter, 1)
                + room_for_ammo(fighter, 2)
                + room_for_ammo(fighter, 3)
            return fighter.guns[1].ammo < 30 and 0.8 or room * 0.05
        end,
        give = function(fighter)
            for slot in ipairs(arsenal) do
                if fighter.has[slot] then
                    refill(fighter, slot)
                end
            end
        end,
    },
}

local pickups = {}

---@return Pickup[]
function pickups.lay_out()
    local all = {}
    for index, pad in ipairs(reel.find_all("pickup")) do
        local kind = pad:property("goods")
        local model = "models/" .. kind .. ".glb"
        local entity = reel.spawn { model = model, parent = pad, position = { y = 0.8 } }
        if entity:has_node("Arms") then
            entity.scale = 1.4
            entity:hide_node("Arms")
            entity:hide_node("Cuffs")
        end
        all[index] = { kind = kind, goods = GOODS[kind], position = pad.position, entity = entity }
    end
    return all
end

local function take(pickup, fighter)
    pickup.goods.give(fighter)
    pickup.entity.visible = false
    fighter.body:play_sound("take_" .. pickup.kind, { radius = 3 })
    reel.after(pickup.goods.delay, function()
        pickup.entity.visible = true
        reel.effect.play(
            "effects/appear.effect",
            pickup.position,
            { color = pickup.goods.color, scale = 0.6 }
        )
    end)
end

---@param all Pickup[]
---@param fighters Fighter[]
function pickups.tick(all, fighters, dt)
    for _, pickup in ipairs(all) do
        pickup.entity:turn(1.8 * dt)
    end
    for _, fighter in ipairs(fighters) do
        local feet = fighter.body.position
        for _, pickup in ipairs(all) do
            local is_near = feet:distance(pickup.position) < REACH and not fighter.died
            if is_near and pickup.entity.visible and pickup.goods.need(fighter) > 0 then
                take(pickup, fighter)
            end
        end
    end
end

return pickups
