-- Entities with parents, tags and data: an orrery, in which each arm turns all that it carries.

---@param parent reel.entity
---@param distance number
---@param size number
---@param color string
---@return reel.entity planet
local function orbit(parent, distance, size, color)
    local speed = 3 / distance
    local arm = reel.spawn { parent = parent, tags = "turning", data = { speed = speed } }
    arm:turn(distance * 2.45)
    local rod = { size = { distance, 0.04, 0.04 }, position = { x = distance / 2 } }
    reel.spawn {
        parent = arm,
        shape = "box",
        size = rod.size,
        position = rod.position,
        color = "gold",
    }
    local position = { x = distance }
    return reel.spawn {
        parent = arm,
        shape = "sphere",
        size = size,
        position = position,
        color = color,
    }
end

function reel.load()
    reel.camera.set { position = { 0, 6.5, 7.5 }, target = { 0, 1, 0 } }
    reel.fog { start = 15, distance = 60 }
    reel.spawn { shape = "plane", size = 400, color = "#56688f" }
    reel.spawn { shape = "cylinder", size = { 2, 0.3, 2 }, color = "#6b4a32" }
    reel.spawn { shape = "cylinder", size = { 0.16, 3, 0.16 }, color = "gold" }

    local sun = reel.spawn { shape = "sphere", size = 1.5, color = "#ffb83c", glow = "#a85a10" }
    sun.position = reel.vec3(0, 1.8, 0)
    orbit(sun, 1.5, 0.4, "#c9a27a")
    orbit(orbit(sun, 2.8, 0.7, "#4a90d9"), 0.7, 0.22, "white")
    local giant = orbit(sun, 4.6, 1, "#e0875a")
    reel.spawn {
        parent = giant,
        shape = "torus",
        size = { 1.7, 0.08, 1.7 },
        rotation = { roll = 0.4 },
    }
    orbit(giant, 1.2, 0.25, "#9fd6c2")
end

function reel.tick(dt)
    for _, arm in ipairs(reel.find_all("turning")) do
        arm:turn(arm.data.speed * dt)
    end
end
