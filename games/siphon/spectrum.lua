-- Health in red, green and blue. Each colour is washed away only by itself.

local vec3, color = reel.vec3, reel.color

local LOOKS = { color("#ff3048"), color("#30f060"), color("#3c78ff") }
local OFF_COLOUR = 0.3 -- a channel of the spray that is weaker than this does nothing

---@class Health
---@field left reel.vec3 In litres of each colour.
---@field full number The most that any colour had.
---@field struck number When it last lost any.

local spectrum = { LOOKS = LOOKS }

---@param letters string Some of "r", "g" and "b".
---@return Health
function spectrum.health(letters, litres)
    local function amount(letter)
        return letters:find(letter) and litres or 0
    end
    return { left = vec3(amount("r"), amount("g"), amount("b")), full = litres, struck = -1 }
end

---How strongly a colour washes away red, green and blue, each from 0 to 1.
function spectrum.potency(paint)
    local function channel(value)
        return reel.clamp((value - OFF_COLOUR) / (0.85 - OFF_COLOUR), 0, 1)
    end
    return vec3(channel(paint.r), channel(paint.g), channel(paint.b))
end

---@param health Health
function spectrum.total(health)
    return health.left.x + health.left.y + health.left.z
end

---Returns the litres that did harm.
---@param health Health
function spectrum.soak(health, paint, litres)
    local before, left = spectrum.total(health), health.left - spectrum.potency(paint) * litres
    health.left = vec3(math.max(left.x, 0), math.max(left.y, 0), math.max(left.z, 0))
    local harm = before - spectrum.total(health)
    health.struck = harm > 0 and reel.time() or health.struck
    return harm
end

---The colour of what is left, at full brightness.
---@param health Health
function spectrum.color(health)
    local left = health.left
    local most = math.max(left.x, left.y, left.z, 1e-6)
    local red, green, blue = (left / most):unpack()
    local function channel(share, tinge)
        return math.max(math.sqrt(share), tinge)
    end
    return color(channel(red, 0.14), channel(green, 0.14 + 0.3 * blue), channel(blue, 0.18))
end

---Lights an entity's core in the colour of its health, and flickers it while it is being hurt.
---@param entity reel.entity
---@param health Health
function spectrum.show(entity, health)
    local is_flashing = reel.time() - health.struck < 0.08 and reel.ticks() % 6 < 3
    entity:tint_node("Core", is_flashing and "white" or spectrum.color(health))
end

return spectrum
