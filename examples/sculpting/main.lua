-- Sculpt and paint a terrain while boulders roll on it. Its layers have textures, and its changes
-- can be saved.

local TOOLS = {
    { name = "raise", brush = { amount = 0.14 } },
    { name = "dig", brush = { amount = -0.14 } },
    { name = "smooth", brush = { mode = "smooth", amount = 0.5 } },
    { name = "pave", brush = { mode = "paint", layer = "road", amount = 0.5, radius = 2 } },
    { name = "erase", brush = { mode = "erase", amount = 0.3 } },
}

---@type reel.entity
local land
local tool = 1

function reel.load()
    reel.camera.set { position = { 0, 19, 34 }, target = { 0, 3, 0 } }
    reel.sun { direction = { 0.7, -0.6, -0.25 } }
    reel.fog { start = 60, distance = 260 }
    reel.input.bind("next", "key:tab pad:y")
    reel.input.bind("save", "key:k")
    land = reel.spawn { terrain = { file = "downs.terrain" } }
    land:load_terrain("downs.edits")
end

local function drop_boulder(point)
    reel.spawn {
        shape = "sphere",
        size = 1.6,
        position = point + { 0, 4, 0 },
        color = "#e2643c",
        mass = 400,
    }
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    local far = ray.origin + ray.direction * 300
    local hit = reel.physics.raycast(ray.origin, far, { ignore_dynamic = true })
    if reel.input.pressed("next") then
        tool = tool % #TOOLS + 1
    end
    if reel.input.pressed("save") then
        land:save_terrain("downs.edits")
    end
    if hit and reel.input.down("fire") then
        local brush = TOOLS[tool].brush
        brush.position = hit.point
        land:brush(brush)
    end
    if hit and reel.input.pressed("jump") then
        drop_boulder(hit.point)
    end
end

function reel.draw()
    local help = "{fire} " .. TOOLS[tool].name .. "    {next} tool    {jump} boulder    {save} save"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

-- Raises a hill, and then paves a road past it.
function reel.demo()
    local tick = reel.ticks() % 400
    local x, z = -9 + tick / 10, -6
    if tick > 60 then
        x, z = (tick - 88) * 0.9, 8 + 4 * math.sin(tick / 7)
    end
    reel.input.point(reel.camera.project { x, land:height_at(x, z), z } or { 0, 0 })
    if tick < 118 then
        reel.input.hold("fire")
    end
    if tick == 58 then
        reel.input.tap("jump")
    end
    tool = tick > 60 and 4 or 1
end
