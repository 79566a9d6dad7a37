-- Plays the game under --demo, through the same actions as a player.

local rail = require("rail")
local spectrum = require("spectrum")
local valley = require("valley")

local DIP, CRUISE = 3.2, 9

local quarry, is_dipping
local next_bomb = 4

local function use_of(paint, enemy)
    local left = enemy.data.health.left
    local has = reel.vec3(left.x > 0 and 1 or 0, left.y > 0 and 1 or 0, left.z > 0 and 1 or 0)
    return spectrum.potency(paint):dot(has)
end

local function is_in_reach(enemy)
    local offset = enemy.position - rail.origin
    return offset.y > 1 and offset.z < -12 and offset.z > -75
end

---The enemy that a colour would hurt, favouring the one that is being sprayed.
local function choose(paint)
    local chosen, best = nil, 0.7
    for _, enemy in ipairs(reel.find_all("enemy")) do
        local score = math.min(use_of(paint, enemy), 1) * (enemy == quarry and 1.3 or 1)
        if is_in_reach(enemy) and score > best then
            chosen, best = enemy, score
        end
    end
    return chosen
end

local function aim(ship)
    local crosshair = reel.aim.crosshair()
    local idle = ship.entity.position + { 0, 3, -45 }
    local spot = reel.camera.project(quarry and quarry.position or idle)
    if spot then
        reel.aim.move(((spot - crosshair.position) * 0.14):limited(22))
    end
    reel.input.hold("fire", quarry and crosshair.pick.entity == quarry and 1 or 0)
end

---@param round Flight
local function steer(round, tank)
    local ship, pickup, serpent = round.ship, round.powers.pickups[1], round.serpent
    local surface = reel.water.surface(ship.entity.position)
    local wanted = surface and choose(valley.dye_at(surface))
    is_dipping = wanted ~= nil and (not quarry or tank.level < (is_dipping and 0.95 or 0.3))
    local goal = reel.vec3(11 * math.sin(reel.time() * 0.7), is_dipping and DIP or CRUISE, 0)
    if serpent and serpent.prey and (serpent.lunge < 0 or serpent.lunge > 10) then
        goal = goal:with { x = serpent.prey.x > 0 and serpent.prey.x - 14 or serpent.prey.x + 14 }
    elseif pickup and pickup.position.z - rail.origin.z > 2 * rail.velocity.z then
        goal = pickup.position
    end
    reel.input.hold("move_x", reel.clamp((goal.x - ship.goal.x) / 4, -1, 1))
    reel.input.hold("move_y", reel.clamp((goal.y - ship.goal.y) / 3, -1, 1))
    return wanted
end

---@param round Flight
local function use_powers(round, wanted)
    local powers, choice = round.powers, nil
    if powers.counts[3] > 0 and round.ship.hull < 65 then
        choice = 3
    elseif
        powers.counts[2] > 0
        and not quarry
        and choose(reel.color("white"))
        and round.score > 900
    then
        choice = 2
    elseif powers.counts[1] > 0 and wanted and quarry and reel.time() > next_bomb then
        choice = 1
    end
    if choice and reel.ticks() % 15 == 0 then
        reel.input.tap(choice == powers.selected and "power" or "next_power")
        next_bomb = choice == powers.selected and reel.time() + 7 or next_bomb
    end
end

---@param round Flight
return function(round)
    if round.outcome then
        reel.input.let_go("fire")
        if reel.time() - round.ended > 8 then
            reel.input.tap("restart")
        end
        return
    end
    local tank = round.ship.nozzle:tank()
    quarry = tank.level > 0 and choose(tank.color) or nil
    aim(round.ship)
    use_powers(round, steer(round, tank))
end
