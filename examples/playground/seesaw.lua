-- A see-saw that tips under whoever climbs it for the star, until the weight is shot down into its
-- tray.

local parts = require("parts")

local LENGTH = 7
local PIVOT = 0.95
local TILT = -0.24

local function build_plank(x, z)
    local pieces = {
        { size = { LENGTH, 0.16, 1.3 } },
        { size = { 0.1, 0.5, 1.3 }, position = { LENGTH / 2 - 0.05, 0.33, 0 } },
        { size = { 0.1, 0.2, 1.3 }, position = { LENGTH / 2 - 1.5, 0.18, 0 } },
    }
    local plank = reel.spawn {
        position = { x, PIVOT, z },
        rotation = { roll = TILT },
        physics = { mass = 50, colliders = pieces },
    }
    for index, piece in ipairs(pieces) do
        local color = index == 1 and parts.RED or parts.PAINT
        parts.shape("box", piece.position, piece.size, color, { parent = plank })
    end
    plank:join(nil, { kind = "hinge", axis = { 0, 0, 1 } })
    parts.shape(
        "cone",
        { x, PIVOT / 2 - 0.05, z },
        { 1.3, PIVOT - 0.1, 1.3 },
        parts.IRON,
        { body = "static" }
    )
end

local function hang_weight(x, z)
    parts.solid({ x, 2.1, z - 1.6 }, { 0.3, 4.2, 0.3 }, parts.DARK_WOOD)
    parts.solid({ x, 4.2, z - 0.8 }, { 0.26, 0.26, 2 }, parts.DARK_WOOD)
    local weight = parts.shape(
        "box",
        { x, 1.9, z },
        0.85,
        parts.IRON,
        { mass = 160, metallic = 0.4 }
    )
    local rope =
        reel.spawn { position = { x, 4.07, z }, color = parts.ROPE, rope = { radius = 0.04 } }
    rope:tie(weight, { 0, 0.42, 0 })

    local facing = { pitch = math.pi / 2 }
    local target = parts.shape(
        "cylinder",
        { x, 4.2, z + 0.3 },
        { 1.1, 0.1, 1.1 },
        parts.RED,
        { rotation = facing, body = "static", name = "target" }
    )
    parts.shape("cylinder", nil, { 0.74, 0.12, 0.74 }, parts.PAINT, { parent = target })
    parts.shape("cylinder", nil, { 0.36, 0.14, 0.36 }, parts.RED, { parent = target })
    target:on_touch(function()
        target:on_touch(nil)
        target.body = "dynamic"
        target.velocity = { 2, 1, 3 }
        rope:untie()
    end)
end

return function(x, z)
    build_plank(x, z)
    hang_weight(x + LENGTH / 2 - 0.8, z)
    parts.star({ x - LENGTH / 2 + 0.3, 4.6, z }, "If only the see-saw would stay up")
end
