-- A flight over one texture of 16,384 pixels a side, which streams from disk. Bake it first, in
-- this folder: `reel bake megatexture range.terrain --width 16384 --sun -0.75,-0.42,-0.3`.

local SPEED = 30

---@type reel.entity
local land
local is_baked = false

function reel.load()
    reel.sun { direction = { -0.75, -0.42, -0.3 } }
    reel.fog { start = 250, distance = 1700 }
    land = reel.spawn { terrain = { file = "range.terrain" } }
    local draped = { file = "range.terrain", megatexture = "range.mega" }
    is_baked = pcall(land.configure_terrain, land, draped)
end

-- Up the valley and back.
local function route(time)
    local z = 700 * math.cos(time * SPEED / 700 + 0.9)
    local x = land:valley_at(z) + 160 * math.sin(time * SPEED / 700 + 0.9)
    return reel.vec3(x, land:height_at(x, z), z)
end

local height = 45

function reel.tick(dt)
    local here, ahead = route(reel.time()), route(reel.time() + 5)
    height = math.max(height + reel.input.move().y * SPEED * dt, 3)
    reel.camera.set {
        position = here + { 0, height, 0 },
        target = { ahead.x, here.y + height - 30, ahead.z },
        fov = 0.95,
        near_clip = 0.5,
    }
end

function reel.draw()
    local help = is_baked and "{move_y} climbs" or "range.mega has not been baked: see main.lua"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end
