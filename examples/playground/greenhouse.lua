-- A greenhouse with a star inside and no door.

local parts = require("parts")

local PANE = 1.6
local HEIGHT = 2.2
local ACROSS, DEEP = 3, 2

local function wall(from, along, panes)
    local turn = reel.quat_between({ 1, 0, 0 }, along)
    for index = 1, panes do
        local middle = from + along * (index - 0.5) * PANE + { 0, HEIGHT / 2 + 0.12, 0 }
        reel.spawn {
            glass = {},
            size = { PANE - 0.12, HEIGHT, 1 },
            position = middle,
            rotation = turn,
        }
        local post = from + along * index * PANE + { 0, HEIGHT / 2 + 0.12, 0 }
        parts.solid(post, { 0.12, HEIGHT, 0.12 }, parts.PAINT)
    end
    local center = from + along * panes * PANE / 2
    local beam = { rotation = turn, body = "static" }
    for _, y in ipairs { 0.06, HEIGHT + 0.18 } do
        parts.shape(
            "box",
            center:with { y = y },
            { panes * PANE + 0.12, 0.12, 0.14 },
            parts.PAINT,
            beam
        )
    end
end

local function roof(x, z)
    local pitch, half = 0.5, DEEP * PANE / 2
    for _, side in ipairs { -1, 1 } do
        local position = { x, HEIGHT + 0.26 + half / 2 * math.tan(pitch), z + side * half / 2 }
        local size = { ACROSS * PANE + 0.5, 0.1, half / math.cos(pitch) + 0.1 }
        parts.shape(
            "box",
            position,
            size,
            "#3f9e9a",
            { rotation = { pitch = side * pitch }, body = "static" }
        )
    end
end

return function(x, z)
    local corner = reel.vec3(x - ACROSS * PANE / 2, 0, z + DEEP * PANE / 2)
    local along = reel.vec3(1, 0, 0)
    for _, panes in ipairs { ACROSS, DEEP, ACROSS, DEEP } do
        wall(corner, along, panes)
        corner, along = corner + along * panes * PANE, reel.vec3(along.z, 0, -along.x)
    end
    roof(x, z)
    for _, side in ipairs { -1, 1 } do
        local pot = parts.shape(
            "cylinder",
            { x + side * 1.5, 0.25, z },
            0.5,
            "#c8643c",
            { mass = 8 }
        )
        parts.shape("sphere", { 0, 0.55, 0 }, 0.8, "#3f8558", { parent = pot })
    end
    parts.star({ x, 0.9, z }, "The greenhouse has no door")
end
