-- An island whose ground is the tile set that `reel tiles` made. The engine chooses each tile, and
-- puts grass and sand between rock and water. Drag to paint rock; with the right button, water.

local HALF = 20
local island

local function height(x, z)
    local away = math.sqrt(x * x + 1.6 * z * z) / 13
    local wobble = 0.3 * math.sin(x * 0.55 + 1) * math.cos(z * 0.7) + 0.2 * math.sin(x * 0.3 - z)
    return math.max(2.2 * (1 - away) + wobble, 0)
end

function reel.load()
    local heights = {}
    for row = 0, 2 * HALF do
        for column = 0, 2 * HALF do
            heights[#heights + 1] = height(column - HALF, row - HALF)
        end
    end
    island = reel.spawn {
        terrain = {
            heights = heights,
            spacing = 1,
            tile_set = "ground.tsx",
            layers = {
                { name = "water", bumps = 0 },
                { name = "sand", min_height = 0.1, blend = 0.02, bumps = 0 },
                { name = "grass", min_height = 0.55, blend = 0.05, bumps = 0 },
                { name = "rock", min_height = 1.55, blend = 0.1, bumps = 0 },
            },
        },
    }
    reel.camera.set { position = { 0, 27, 24 }, target = { 0, 0, 0.5 }, height = 17 }
end

local function paint(layer, position)
    island:brush { mode = "paint", layer = layer, position = position, radius = 1.2, hardness = 1 }
end

function reel.tick()
    local layer = reel.input.down("mouse:left") and "rock"
        or reel.input.down("mouse:right") and "water"
    local ray = reel.camera.ray(reel.input.pointer())
    local hit = layer and reel.physics.raycast(ray.origin, ray.origin + ray.direction * 100)
    if hit then
        paint(layer, hit.point)
    end
end

function reel.draw()
    local style = { anchor = "bottom", outline = 2 }
    reel.draw_text("Left button: rock    Right button: water", { 0, -16 }, style)
end
