-- 10,000 animated sprites from one sheet, in layers, through a 2D camera: one draw call.

local SHOALS = {
    { count = 7000, scale = 0.13, color = "#2a86b8", speed = 0.12 },
    { count = 2400, scale = 0.19, color = "#74c6e8", speed = 0.16 },
    { count = 580, scale = 0.28, color = "#e4fbff", speed = 0.21 },
    { count = 20, scale = 0.8, color = "#ff9038", speed = 0.3 },
}

local school = {}
local view = { center = reel.vec2(0, 0), zoom = 1 }

local function hatch(shoal, arm)
    local orbit = reel.random(100, 800)
    local spread = (reel.random() + reel.random() + reel.random() - 1.5) * 0.7
    local angle = arm * math.pi * 2 / 3 - orbit / 170 + spread
    return {
        position = reel.vec2(orbit, 0):rotated(angle),
        look = {
            animation = "swim",
            since = -reel.random(),
            rotation = angle + math.pi / 2,
            scale = shoal.scale * reel.random(0.8, 1.2),
            color = reel.color(shoal.color),
        },
    }
end

function reel.load()
    reel.draw_sheet("fish.png", { frame_size = { 128, 64 } })
    reel.draw_animation("fish.png", "swim", { frames = { 1, 2, 3, 4, 5, 6, 7, 8 }, rate = 18 })
    for layer, shoal in ipairs(SHOALS) do
        school[layer] = {}
        for index = 1, shoal.count do
            school[layer][index] = hatch(shoal, index % 3)
        end
    end
end

function reel.tick(dt)
    local push = reel.input.move()
    view.center = view.center + reel.vec2(push.x, -push.y) * 500 * dt / view.zoom
    view.zoom = reel.lerp(view.zoom, reel.input.down("jump") and 3 or 1, 4 * dt)
    reel.draw_camera(view)
end

function reel.draw()
    reel.draw_fill { color = "#0f5c8c", gradient = "#04182f" }
    for layer, shoal in ipairs(SHOALS) do
        -- The key lets it glide between ticks.
        reel.draw_push { layer = layer, rotation = reel.time() * shoal.speed, key = layer }
        for _, fish in ipairs(school[layer]) do
            reel.draw_sprite("fish.png", fish.position, fish.look)
        end
        reel.draw_pop()
    end
    local hint = { anchor = "bottom", layer = 5, size = 20, background = "#04182fd0", radius = 10 }
    reel.draw_text("{move_x} and {move_y} pan, {jump} zooms", { 0, -24 }, hint)
end
