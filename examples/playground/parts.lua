-- The playground's palette, and the pieces that it is built from.

local parts = {
    GRASS = "#7fb069",
    CLIFF = "#b98f68",
    WOOD = "#c48a52",
    DARK_WOOD = "#7a5235",
    ROPE = "#efdcb0",
    PAINT = "#f6f1e4",
    RED = "#e4572e",
    BLUE = "#2f80c9",
    GOLD = "#ffc53d",
    IRON = "#3f4c5c",
}

---Spawns a shape, with any other settings of an entity in `more`.
function parts.shape(shape, position, size, color, more)
    local def = { shape = shape, position = position, size = size, color = color }
    for name, value in pairs(more or {}) do
        def[name] = value
    end
    return reel.spawn(def)
end

---Spawns a box that does not move.
function parts.solid(position, size, color)
    ---The star that is nearest to the player.
    function parts.nearest_star()
        local here, nearest = reel.find("hero").position, nil
        for _, star in ipairs(reel.find_all("star")) do
            if not nearest or star.position:distance(here) < nearest.position:distance(here) then
                nearest = star
            end
        end
        return nearest
    end

    return parts.shape("box", position, size, color, { body = "static" })
end

local function define_star()
    local function corner(index)
        local angle, radius = index * math.pi / 5, index % 2 == 0 and 0.55 or 0.26
        return { math.sin(angle) * radius, math.cos(angle) * radius, 0 }
    end
    local positions = {}
    for index = 0, 9 do
        local from, to = corner(index), corner(index + 1)
        for _, point in ipairs { to, from, { 0, 0, 0.16 }, from, to, { 0, 0, -0.16 } } do
            table.insert(positions, point)
        end
    end
    reel.define_mesh("star", { positions = positions })
end

---Spawns a spinning star to collect. With a `mass` it falls, and stays upright.
function parts.star(position, hint, mass)
    define_star()
    return reel.spawn {
        model = "star",
        tags = "star",
        data = { hint = hint },
        position = position,
        color = parts.GOLD,
        glow = "#8a5a00",
        body = mass and "dynamic" or "kinematic",
        mass = mass,
        collider = { shape = "sphere", sensor = not mass, friction = 0.8 },
        physics = { lock_rotation = "xz", spin = { 0, 2, 0 }, spin_damping = 0 },
    }
end

return parts
