-- Barrels blow up when they have been shot enough, and whoever shot last has the credit.

local STRENGTH = 25
local DELAY = 25

local barrels = {}

function barrels.note_homes()
    for _, barrel in ipairs(reel.find_all("barrel")) do
        barrel.data.home = barrel.position
    end
end

---@param hit reel.weapon_hit
---@return reel.vec3? blast Where the barrel has blown up, if it has.
function barrels.apply(hit)
    local barrel = hit.entity
    if not (barrel and barrel:exists() and barrel:has_tag("barrel")) then
        return
    end
    local home, place = barrel.data.home, barrel.position
    barrel.data.damage = (barrel.data.damage or 0) + hit.damage
    if barrel.data.damage >= STRENGTH then
        barrel.weapon = "weapons/barrel.weapon"
        barrel:fire { shooter = hit.shooter }
        barrel:remove()
        reel.after(DELAY, function()
            reel.spawn_scene("parts/barrel.scene", { position = home }).data.home = home
            reel.effect.play("effects/appear.effect", home - { y = 0.5 }, { scale = 0.6 })
        end)
        return place
    end
end

return barrels
