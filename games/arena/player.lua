-- A player gives a fighter its orders, from the actions of game.reel.

local arsenal = require("arsenal")

local input = reel.input

local player = {}

---The way that the player looks.
function player.forward()
    local look = input.look()
    local level = math.cos(look.pitch)
    return reel.vec3(-math.sin(look.yaw) * level, math.sin(look.pitch), -math.cos(look.yaw) * level)
end

function player.look_along(direction)
    input.set_look(math.atan(-direction.x, -direction.z), math.asin(reel.clamp(direction.y, -1, 1)))
end

function player.is_active()
    return input.move():length() > 0 or input.pressed("fire") or input.pressed("jump")
end

---From the eyes to whatever is under the crosshair, wherever the camera is.
---@param fighter Fighter
local function aim(fighter)
    local eye, forward = fighter:eye(), player.forward()
    local camera = reel.camera.position()
    local beside = camera + forward * (eye - camera):dot(forward)
    if beside:distance(eye) < 0.3 or beside:distance(eye) > 1.5 then
        return forward
    end
    local far = beside + forward * 80
    local hit = reel.physics.raycast(beside + forward, far, { ignore = fighter.body, mask = 1 })
    return ((hit and hit.point or far) - eye):normalized()
end

---@param fighter Fighter
local function chosen_slot(fighter)
    for step = 1, #arsenal do
        local following = (fighter.slot + step - 1) % #arsenal + 1
        if input.pressed("weapon_" .. step) then
            return step
        elseif input.pressed("next_weapon") and fighter:can_fire(following) then
            return following
        end
    end
end

---@param fighter Fighter
---@param vault Vault
---@return Orders
function player.orders(fighter, vault)
    if fighter.died then
        return { jump = input.pressed("jump") or input.pressed("fire") }
    end
    local is_at_terminal = vault:is_in_reach(fighter) and vault.gui:is_pointed_at()
    return {
        move = reel.camera.steer(input.move()),
        aim = aim(fighter),
        jump = input.pressed("jump"),
        rise = input.down("jump") and 1 or input.move().y * player.forward().y,
        fire = input.down("fire") and not is_at_terminal,
        reload = input.pressed("reload"),
        use = input.pressed("use") or vault.gui:sent("open") ~= nil,
        slot = chosen_slot(fighter),
        flashlight = (fighter.orders.flashlight or false) ~= input.pressed("flashlight"),
    }
end

return player
