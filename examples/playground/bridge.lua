-- A rope bridge: planks on hinges bear the weight, and ropes make the rails.

local parts = require("parts")

local PLANKS = 14
local WIDTH = 1.8
local SAG = 0.35
local RAIL = 1.1

local function rope(from, point, length)
    local settings = { length = length, radius = 0.035, ghost = true }
    return reel.spawn { parent = from, position = point, color = parts.ROPE, rope = settings }
end

local function hinge(plank, other, anchor)
    local friction = { motor_force = 6 }
    plank:join(other, { kind = "hinge", anchor = anchor, axis = { 0, 0, 1 }, drive = friction })
end

return function(left, right, z)
    local function deck(index)
        local share = index / PLANKS
        return reel.vec3(reel.lerp(left, right, share), -0.06 - 4 * SAG * share * (1 - share), z)
    end

    local planks = {}
    for index = 1, PLANKS do
        local from, to = deck(index - 1), deck(index)
        local size = { from:distance(to) - 0.07, 0.1, WIDTH }
        local settings = { rotation = reel.quat_between({ 1, 0, 0 }, to - from), mass = 14 }
        local color = index % 2 == 0 and parts.WOOD or "#b57b45"
        planks[index] = parts.shape("box", from:lerp(to, 0.5), size, color, settings)
        hinge(planks[index], planks[index - 1], from)
    end
    hinge(planks[PLANKS], nil, deck(PLANKS))

    for _, side in ipairs { -WIDTH / 2, WIDTH / 2 } do
        for _, x in ipairs { left - 0.2, right + 0.2 } do
            local size, place = { 0.24, 1.4, 0.24 }, { x, 0.7, z + side }
            parts.shape("cylinder", place, size, parts.DARK_WOOD, { body = "static" })
        end
        local rail = rope(nil, { left - 0.2, RAIL, z + side }, (right - left + 0.4) * 1.01)
        rail:tie(nil, { right + 0.2, RAIL, z + side })
        for index = 2, PLANKS, 2 do
            local stay = rope(planks[index], { -0.25, 0, side }, 1.15)
            reel.every(0, function()
                local points = rail:rope_points()
                stay:tie(nil, points[math.floor((index - 1) / PLANKS * (#points - 1) + 1.5)])
            end)
        end
    end
end
