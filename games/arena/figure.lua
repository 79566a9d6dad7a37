-- How a fighter looks and sounds. Nothing here changes who hits whom.

local HEADS = { "Trooper", "Robot", "Cyclops", "Viking", "Punk", "Diver" }
local FIRST_COLOR = "#2f9df0"
local COLORS = { "#e8483a", "#f2c12e", "#8d5be0", "#45c25a", "#ff7fb5", "#f28422", "#e9edf0" }

local figure = {}

---@param number integer The fighter's place in the order of joining.
function figure.color(number)
    return number == 1 and FIRST_COLOR or COLORS[(number - 2) % #COLORS + 1]
end

---Puts the guns in the hand, as all but the fighter's own eyes see them.
---@param fighter Fighter
function figure.hold_guns(fighter)
    fighter.body:show_node("Arms")
    for _, gun in ipairs(fighter.guns) do
        gun:attach(fighter.body, "RightGrip")
        gun.position, gun.rotation = reel.vec3(), { pitch = math.pi / 2 }
        gun:hide_node("Arms")
        gun:hide_node("Cuffs")
    end
end

---Frees the guns for the camera to place. They bring arms of their own.
---@param fighter Fighter
function figure.free_guns(fighter)
    fighter.body:hide_node("Arms")
    for _, gun in ipairs(fighter.guns) do
        gun:detach()
        gun:show_node("Arms")
        gun:show_node("Cuffs")
        gun:tint_node("Cuffs", fighter.color)
    end
end

---@param fighter Fighter
---@param number integer Picks its head.
function figure.dress(fighter, number)
    local body = fighter.body
    body:load_mixer("fighter.mixer")
    body:tint_node("Paint", fighter.color)
    for index, head in ipairs(HEADS) do
        if index ~= (number - 1) % #HEADS + 1 then
            body:hide_node(head)
            body:hide_node(head .. "Eyes")
        end
    end
    figure.hold_guns(fighter)
end

---@param fighter Fighter
function figure.animate(fighter)
    local body = fighter.body
    local is_stung = reel.time() - (fighter.last_hurt or -1) < 0.08
    body.glow = is_stung and "#a03020" or fighter.shield > 0 and "#2a5a70" or "black"
    if fighter.died then
        return
    end
    local pace, footing = body.rotation:inverse() * (fighter.pace or body.velocity), body:footing()
    body:set_mix("left", pace.x)
    body:set_mix("ahead", pace.z)
    body:set_mix("pitch", math.asin(reel.clamp(fighter.aim.y, -1, 1)))
    body:set_mix_flag("airborne", not footing.grounded)
    body:set_mix_flag("fire", fighter.has_fired)
    if footing.landing_speed > 4 or (footing.grounded and body:clip_event("step")) then
        local is_metal = footing.ground and footing.ground:has_tag("metal")
        local volume = 0.6 + footing.landing_speed / 6
        body:play_sound(
            is_metal and "step_metal" or "step",
            { vary = 0.2, radius = 2, volume = volume }
        )
    end
end

return figure
