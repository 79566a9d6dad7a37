-- 10,000 animated sprites from one sheet, in layers, through a 2D camera: one draw call.

local COUNT = 10000
local LAYERS = {
    { scale = 0.11, color = "#2a86b8" },
    { scale = 0.16, color = "#74c6e8" },
    { scale = 0.24, color = "#e4fbff" },
    { scale = 0.7, color = "#ffa040" },
}

local shoal = {}
local view = { center = reel.vec2(0, 0), zoom = 1 }

function reel.load()
    reel.draw_sheet("fish.png", { frame_size = { 128, 64 } })
    reel.draw_animation("fish.png", "swim", { frames = { 1, 2, 3, 4, 5, 6, 7, 8 }, rate = 18 })
    for index = 1, COUNT do
        local layer = index <= 14 and 4 or index <= 600 and 3 or index <= 3000 and 2 or 1
        local orbit = 110 + 900 * reel.random() ^ 1.1
        local spread = (reel.random() + reel.random() + reel.random() - 1.5) * 0.75
        shoal[index] = {
            orbit = orbit,
            angle = index % 3 * math.pi * 2 / 3 - orbit / 210 + spread,
            look = {
                animation = "swim",
                since = -reel.random(),
                origin = { 0.5, 0.5 },
                scale = LAYERS[layer].scale * reel.random(0.8, 1.2),
                color = reel.color(LAYERS[layer].color),
                layer = layer,
                key = index, -- lets it glide between ticks
            },
        }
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
    local turn = reel.time() * 0.25
    for _, fish in ipairs(shoal) do
        local angle = fish.angle + turn
        local x, y = math.cos(angle), math.sin(angle)
        fish.look.rotation = math.atan(x * 0.62, -y)
        fish.look.flip_y = y > 0
        reel.draw_sprite("fish.png", { x * fish.orbit, y * fish.orbit * 0.62 }, fish.look)
    end
    local hint = { anchor = "bottom", layer = 5, size = 20, background = "#04182fd0", radius = 10 }
    reel.draw_text("{move_x} and {move_y} pan, {jump} zooms", { 0, -24 }, hint)
end
