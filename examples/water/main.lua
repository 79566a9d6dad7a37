-- A pool: reflection, refraction and depth colour, with ripples and splashes where shots and
-- bodies hit.

local STONE = "#e6dcc8"
local BALLS = { "#ff5a48", "#ffc233", "#ffffff" }

local function block(size, position, color)
    reel.spawn { shape = "box", size = size, position = position, color = color, body = "static" }
end

local function build_pool()
    for x = -4, 4 do
        for z = -3, 3 do
            block({ 1, 0.2, 1 }, { x, -1.5, z }, (x + z) % 2 == 0 and "#e4ecec" or "#b4ccd4")
        end
    end
    for side = -1, 1, 2 do
        block({ 60, 2, 30 }, { 0, -0.8, side * 18.5 }, STONE)
        block({ 25, 2, 7 }, { side * 17, -0.8, 0 }, STONE)
    end
    for step = 1, 4 do
        block({ 0.6, 1.7 - step * 0.35, 7 }, { step * 0.6 - 4.8, -0.55 - step * 0.175, 0 }, STONE)
    end
    for x = -6, 6, 2 do
        reel.spawn { shape = "cylinder", size = { 0.5, 2.6, 0.5 }, position = { x, 1.5, -4.2 } }
        reel.spawn { shape = "sphere", size = 2.4, position = { x + 1, 1, -7 }, color = "#3f7d48" }
    end
    block({ 13.4, 0.4, 0.9 }, { 0, 3, -4.2 }, "#c8644a")
    reel.spawn { size = { 9, 1.5, 7 }, position = { 0, -0.75, 0 }, water = {} }
end

local function drop_ball(position)
    local color = BALLS[reel.count("ball") % #BALLS + 1]
    reel.spawn {
        shape = "sphere",
        size = 0.55,
        position = position,
        color = color,
        mass = 30,
        tags = "ball",
    }
end

function reel.load()
    reel.camera.set { position = { 2.6, 2, 5.4 }, target = { 0, -0.1, -0.5 } }
    reel.sun { direction = { 0.5, -0.75, -0.25 } }
    reel.fog { start = 15, distance = 45 }
    build_pool()
    drop_ball { -1.2, 1, 0.8 }
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    local far = ray.origin + ray.direction * 100
    if reel.input.pressed("fire") then
        reel.water.shoot(ray.origin, far)
    end
    local hit = reel.water.raycast(ray.origin, far)
    if hit and reel.input.pressed("jump") then
        drop_ball(hit.point + { 0, 2.5, 0 })
    end
end

function reel.draw()
    local help = "{fire} shoots, {jump} drops a ball"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

local DEMO = {
    [60] = { "jump", { 1.6, 0, -1 } },
    [70] = { "fire", { 1.2, 0, 2 } },
    [108] = { "fire", { -0.6, 0, -1.4 } },
}

function reel.demo()
    local move = DEMO[reel.ticks() % 300]
    if move then
        reel.input.point(reel.camera.project(move[2]) or { 0, 0 })
        reel.input.tap(move[1])
    end
end
