-- Where entities are. Computed numbers are rounded, so that files stay readable.

local syntax = require("syntax")
local tree = require("scene.tree")
local values = require("scene.values")

---@class edit.place
---@field position reel.vec3
---@field rotation reel.quat
---@field scale reel.vec3

local IDENTITY = { position = reel.vec3(), rotation = reel.quat(), scale = reel.vec3(1) }

local places = {
    FIELDS = { position = true, rotation = true, degrees = true, scale = true },
    AXES = { reel.vec3(1, 0, 0), reel.vec3(0, 1, 0), reel.vec3(0, 0, 1) },
}

---@param number number
---@param step? number
---@return number
function places.round(number, step)
    step = step or 0.0001
    return tonumber(("%.10g"):format(math.floor(number / step + 0.5) * step)) or 0
end

---@param vector reel.vec3
---@param step? number
---@return number[]
function places.rounded(vector, step)
    local round = places.round
    return { round(vector.x, step), round(vector.y, step), round(vector.z, step) }
end

---The turns about X, Y and Z that a scene writes for a rotation.
---@param rotation reel.quat
---@return number[]
function places.degrees(rotation)
    local right, up = rotation * places.AXES[1], rotation * places.AXES[2]
    local forward = rotation * places.AXES[3]
    local level = math.sqrt(forward.x * forward.x + forward.z * forward.z)
    local is_upright = level < 1e-5
    local yaw = is_upright and math.atan(-right.z, right.x) or math.atan(forward.x, forward.z)
    local roll = is_upright and 0 or math.atan(right.y, up.y)
    local angles = reel.vec3(math.atan(-forward.y, level), yaw, roll) * (180 / math.pi)
    local degrees = places.rounded(angles, 0.001)
    for axis, angle in ipairs(degrees) do
        degrees[axis] = angle == -180 and 180 or angle
    end
    return degrees
end

---An entity's place in its parent's space.
---@param node edit.entry
---@return edit.place
function places.own(node)
    local rotation
    if values.entry(node, "degrees") then
        local turns = reel.vec3(values.get(node, "degrees")) * (math.pi / 180)
        rotation = reel.quat { pitch = turns.x, yaw = turns.y, roll = turns.z }
    else
        local is_rotation, given = pcall(reel.quat, values.get(node, "rotation"))
        rotation = is_rotation and given or reel.quat()
    end
    return {
        position = reel.vec3(values.get(node, "position")),
        rotation = rotation,
        scale = reel.vec3(values.get(node, "scale")),
    }
end

---@param node? edit.entry Without one, the world's own place.
---@return edit.place
function places.world(node)
    if not node then
        return IDENTITY
    end
    local above, own = places.world(tree.parent(node)), places.own(node)
    return {
        position = above.position + above.rotation * (own.position * above.scale),
        rotation = above.rotation * own.rotation,
        scale = above.scale * own.scale,
    }
end

local function divided(vector, scale)
    local function safe(number)
        return math.abs(number) > 1e-9 and number or 1
    end
    return vector / reel.vec3(safe(scale.x), safe(scale.y), safe(scale.z))
end

-- Leaves a value that is as good as unchanged, and drops one that is the default.
local function write(node, name, numbers, tolerance)
    local function is_near(other)
        return (reel.vec3(numbers) - reel.vec3(other)):length() < tolerance
    end
    local entry, field = values.entry(node, name)
    local is_quaternion = name == "degrees" and not entry and values.entry(node, "rotation")
    if is_quaternion or not is_near(values.get(node, name)) then
        local is_plain = not is_quaternion and not syntax.find(node, "prefab")
        values.set(node, name, not (is_plain and is_near(field.default)) and numbers or nil)
    end
end

---Moves an entity by an offset in the world.
---@param node edit.entry
---@param offset reel.vec3
function places.move(node, offset)
    local above, old = places.world(tree.parent(node)), values.get(node, "position")
    local step = places.rounded(divided(above.rotation:inverse() * offset, above.scale))
    local numbers = {}
    for axis = 1, 3 do
        numbers[axis] = step[axis] == 0 and old[axis] or places.round(old[axis] + step[axis], 1e-6)
    end
    write(node, "position", numbers, 1e-6)
end

---Gives an entity the position, rotation or scale in the world that `place` has.
---@param node edit.entry
---@param place table
function places.put(node, place)
    local above, own = places.world(tree.parent(node)), places.own(node)
    local back = above.rotation:inverse()
    if place.position then
        local position = divided(back * (place.position - above.position), above.scale)
        write(node, "position", places.rounded(position), 1e-4)
    end
    if place.rotation and own.rotation:angle_to(back * place.rotation) > 1e-5 then
        write(node, "degrees", places.degrees(back * place.rotation), 1e-4)
    end
    if place.scale then
        write(node, "scale", places.rounded(divided(place.scale, above.scale), 1e-5), 1e-5)
    end
end

---The middle of the entities' origins.
---@param nodes edit.entry[]
---@return reel.vec3
function places.pivot(nodes)
    local sum = reel.vec3()
    for _, node in ipairs(nodes) do
        sum = sum + places.world(node).position
    end
    return sum / math.max(#nodes, 1)
end

return places
