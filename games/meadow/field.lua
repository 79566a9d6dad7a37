-- The lie of the land. The field and the pen are two circles, and the gate is where they overlap.
-- The rules work with spots: points at height 0, which `on_ground` lifts onto the hills.

local vec3 = reel.vec3

local field = {}

field.pasture = { centre = vec3(0, 0, 0), radius = 18 }
field.pen = { centre = vec3(0, 0, -21), radius = 4.5 }
field.gate = vec3(0, 0, -17.73)
field.gate_half_width = 3.09

-- What stands in the way.
field.obstacles = {
    { model = "oak", centre = vec3(-10.5, 0, -9), radius = 0.5, scale = 1.15, is_tall = true },
    { model = "maple", centre = vec3(12, 0, -6.5), radius = 0.45, scale = 1, is_tall = true },
    { model = "rock", centre = vec3(5.5, 0, -3), radius = 1, scale = 1 },
    { model = "rock", centre = vec3(-8, 0, 5), radius = 1.2, scale = 1.2 },
    { model = "rock", centre = vec3(9.5, 0, 9), radius = 0.8, scale = 0.8 },
    { model = "bale", centre = vec3(-4.5, 0, -6.5), radius = 0.85, scale = 1 },
}

---Rises smoothly from 0 to 1 as `value` goes from `low` to `high`.
function field.ramp(low, high, value)
    local share = reel.clamp((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)
end

---Smooth bumps from -1 to 1, about `size` metres across.
function field.bumps(spot, size)
    local x, z = spot.x / size * 3, spot.z / size * 3
    local broad = math.sin(x + 1.3 * math.sin(z * 0.7 + 1)) * math.cos(z + math.sin(x * 0.6))
    return 0.75 * broad + 0.25 * math.sin(x * 2.1 + z * 1.3 + 2) * math.sin(z * 2.3 - x)
end

---The spot at an angle and a distance from the middle of the field. Angle 0 is towards the pen.
function field.spot_at(angle, distance)
    return vec3(math.sin(angle), 0, -math.cos(angle)) * distance
end

function field.on_ground(spot)
    local distance = spot:length()
    local yard = field.ramp(9, 18, spot:distance { -3, 0, -27 })
    local swell = 0.45 * field.bumps(spot, 17)
    local hills = field.ramp(22, 75, distance) * (2.5 + 5.5 * field.bumps(spot, 55))
    local peaks = field.ramp(130, 260, distance) * (15 + 20 * field.bumps(spot, 85))
    return spot:with { y = (swell + hills) * yard + peaks }
end

---How far inside a circle a spot is; below 0 outside it.
function field.depth(circle, spot)
    return circle.radius - spot:distance(circle.centre)
end

---The nearest spot at which a body of this radius is inside a circle.
function field.inside(circle, spot, radius)
    return circle.centre + (spot - circle.centre):limited(circle.radius - radius)
end

---The nearest spot at which a body of this radius is clear of the fences and the obstacles.
function field.confine(spot, radius)
    for _, obstacle in ipairs(field.obstacles) do
        local overlap = field.depth(obstacle, spot) + radius
        if overlap > 0 then
            spot = spot + (spot - obstacle.centre):normalized() * overlap
        end
    end
    local is_pen_nearer = field.depth(field.pen, spot) > field.depth(field.pasture, spot)
    return field.inside(is_pen_nearer and field.pen or field.pasture, spot, radius)
end

---Bends a wish to move, so that it passes the obstacles instead of stopping at them.
function field.steer_clear(spot, wish)
    local heading = wish:normalized()
    local side = vec3(heading.z, 0, -heading.x)
    for _, obstacle in ipairs(field.obstacles) do
        local nearness = field.ramp(-2, -0.5, field.depth(obstacle, spot))
        local offset = spot - obstacle.centre
        if nearness > 0 and offset:dot(heading) < 0 then
            local swerve = offset:dot(side) < 0 and -side or side
            return heading:lerp(swerve, nearness * 0.6):normalized() * wish:length()
        end
    end
    return wish
end

return field
