-- Pixel art: game.reel asks for 320 x 180 hard-edged pixels, enlarged by a whole number. A fox runs
-- through tiles, under a 2D camera, before hills that scroll more slowly.

local GRASS, EARTH, BUSH, FLOWERS = 10, 11, 12, 13
local GROUND, LENGTH = 148, 960

local fox = { x = 150, y = GROUND, fall = 0, push = 0, faces_left = false }
local coins, score = {}, 0

function reel.load()
    reel.draw_sheet("tiles.png", { frame_size = { 16, 16 } })
    reel.draw_sheet("hills.png", { frame_size = { 320, 128 } })
    reel.draw_animation("tiles.png", "stand", { frames = { 1 } })
    reel.draw_animation("tiles.png", "run", { frames = { 2, 3, 4, 5 }, rate = 12 })
    reel.draw_animation("tiles.png", "coin", { frames = { 6, 7, 8, 9 }, rate = 8 })
    for x = 200, LENGTH - 40, 20 do
        coins[x] = GROUND - 12 - math.abs(math.sin(x / 45)) * 38
    end
end

function reel.tick(dt)
    fox.push = reel.input.axis("move_x")
    fox.faces_left = fox.push < 0 or fox.push == 0 and fox.faces_left
    if reel.input.pressed("jump") and fox.y == GROUND then
        fox.fall = -210
    end
    fox.fall = fox.fall + 520 * dt
    fox.x = reel.clamp(fox.x + fox.push * 80 * dt, 8, LENGTH - 8)
    fox.y = math.min(fox.y + fox.fall * dt, GROUND)
    for x, y in pairs(coins) do
        if math.abs(x - fox.x) < 10 and math.abs(y - fox.y + 7) < 12 then
            coins[x], score = nil, score + 1
        end
    end
    reel.draw_camera { center = { fox.x, 90 }, limits = { 0, 0, LENGTH, 180 } }
end

local function draw_backdrop()
    reel.draw_fill { color = "#5fb4f0", gradient = "#ffeccf" }
    reel.draw_circle({ 268, 34 }, 13, { anchor = "screen", color = "#fff8d8" })
    local left = reel.draw_to_world({ 0, 0 }).x
    for frame, speed in ipairs { 0.15, 0.45 } do
        for x = -(left * speed % 320), 320, 320 do
            reel.draw_sprite("hills.png", { x, 30 }, { frame = frame, anchor = "screen" })
        end
    end
end

function reel.draw()
    draw_backdrop()
    for x = 0, LENGTH - 16, 16 do
        reel.draw_sprite("tiles.png", { x, GROUND }, { frame = GRASS })
        reel.draw_sprite("tiles.png", { x, GROUND + 16 }, { frame = EARTH })
        if x % 112 == 0 or x % 48 == 0 then
            local plant = x % 112 == 0 and BUSH or FLOWERS
            reel.draw_sprite("tiles.png", { x, GROUND - 16 }, { frame = plant })
        end
    end
    for x, y in pairs(coins) do
        reel.draw_sprite("tiles.png", { x - 8, y - 8 }, { animation = "coin", since = -x / 160 })
    end
    reel.draw_sprite("tiles.png", { fox.x, fox.y }, {
        animation = fox.push == 0 and "stand" or "run",
        origin = { 0.5, 1 },
        flip_x = fox.faces_left,
        key = 1,
    })

    reel.draw_sprite("tiles.png", { 3, 3 }, { frame = 6, anchor = "top_left" })
    local label = { anchor = "top_left", font = "pixel", outline = 1, outline_color = "#2b1f3a" }
    reel.draw_text(tostring(score), { 20, 5 }, label)
    label.anchor = "bottom"
    reel.draw_text("{move_x} runs, {jump} jumps", { 0, -4 }, label)
end

function reel.demo()
    reel.input.hold("move_x", reel.ticks() % 1200 < 600 and 1 or -1)
    if reel.ticks() % 104 == 0 then
        reel.input.tap("jump")
    end
end
