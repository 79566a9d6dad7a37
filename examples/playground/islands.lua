-- Two islands in the sea, with a rope bridge's gap between them.

local parts = require("parts")

local SEA_LEVEL = -2.2

local function island(left, right)
    local x, width = (left + right) / 2, right - left
    parts.solid({ x, -0.15, -0.5 }, { width, 0.3, 12 }, parts.GRASS):add_tag("land")
    parts.solid({ x, -2.3, -0.5 }, { width - 0.4, 4, 11.6 }, parts.CLIFF)
    for offset = 0.8, width, 1.5 do
        local size = reel.random(1.2, 2.2)
        local position = { left + offset, SEA_LEVEL - 0.2, 5.2 + reel.random(0, 0.4) }
        local turn = { yaw = reel.random(0, 3), pitch = reel.random(0, 1) }
        parts.shape("box", position, size, "#9c8a7a", { rotation = turn, body = "static" })
    end
end

local function tree(x, z, height)
    local trunk = { 0.35, height / 2, 0.35 }
    parts.shape("cylinder", { x, height / 4, z }, trunk, parts.DARK_WOOD, { body = "static" })
    for tier = 0, 2 do
        local width = height * (0.6 - 0.14 * tier)
        local size = { width, height * 0.4, width }
        parts.shape("cone", { x, height * (0.5 + 0.18 * tier), z }, size, "#3f8558")
    end
end

local function flower(x, z)
    local color = ({ parts.PAINT, parts.GOLD, "#f08fb0" })[math.random(3)]
    parts.shape("sphere", { x, 0.05, z }, { 0.16, 0.1, 0.16 }, color, { no_shadow = true })
end

return function()
    reel.sun { direction = { 0.55, -0.7, -0.45 }, color = "#fff0d8" }
    reel.fog { start = 45, distance = 190 }
    parts.shape("plane", { 0, SEA_LEVEL - 2, 0 }, 600, "#1c7f9e", { body = "static" })
    parts.shape(
        "plane",
        { 0, SEA_LEVEL, 0 },
        600,
        "#2aa5c9d0",
        { roughness = 0.25, no_shadow = true }
    )
    reel.spawn {
        position = { 0, SEA_LEVEL - 1, 0 },
        size = { 600, 2, 600 },
        collider = { liquid_density = 1000 },
    }
    island(-14, -4)
    island(3, 16)
    for _, spot in ipairs {
        { -13, -5.3, 5 },
        { -12.9, -2, 3.4 },
        { -5, -5.4, 4 },
        { 14.8, -5.2, 5 },
        { 12.4, -5.5, 3.6 },
    } do
        tree(table.unpack(spot))
    end
    for _ = 1, 30 do
        flower(reel.random(-13.6, -4.4), reel.random(-6, 5))
        flower(reel.random(3.4, 15.6), reel.random(-6, 5))
    end
    for _, far in ipairs { { -38, -55, 26 }, { -18, -70, 34 }, { 30, -62, 30 }, { 48, -50, 18 } } do
        local x, z, width = table.unpack(far)
        for peak, share in ipairs { 0.55, 0.8, 0.45 } do
            local size = reel.vec3(width, width / 3, width) * share
            local position = { x + (peak - 2) * width / 3, SEA_LEVEL + size.y / 2, z + 2 * peak }
            parts.shape("cone", position, size, "#4f8f68")
        end
    end
end
