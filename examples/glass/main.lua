-- Windows to break. A shot leaves a hole and cracks, and the fourth shatters the pane; a thrown
-- ball goes straight through. The round window's shards keep their part of its picture.

local WOOD = "#f1e9da"
local TREES = { "#24503a", "#2d5c3c", "#1f4638" }
local broken = 0

local function block(size, position, color)
    reel.spawn { shape = "box", size = size, position = position, color = color, body = "static" }
end

local function window(x)
    reel.spawn {
        glass = { pieces = 160 },
        size = { 1.8, 2.2, 1 },
        position = { x, 1.6, 0 },
        tags = "pane",
    }
    block({ 2.1, 0.5, 0.3 }, { x, 0.25, 0 }, "#a8553f")
    block({ 2.1, 0.15, 0.2 }, { x, 2.775, 0 }, WOOD)
    block({ 0.15, 2.2, 0.14 }, { x - 0.975, 1.6, 0 }, WOOD)
    block({ 0.15, 2.2, 0.14 }, { x + 0.975, 1.6, 0 }, WOOD)
end

local function round_window(x)
    local outline = {}
    for corner = 1, 32 do
        outline[corner] = reel.vec2(1, 0):rotated(corner * math.pi / 16)
    end
    local glass = { outline = outline, opacity = 0.9, pieces = 90 }
    local middle = { x, 1.65, 0 }
    reel.spawn { glass = glass, texture = "rose.png", position = middle, tags = "pane" }
    local upright = { pitch = math.pi / 2 }
    reel.spawn {
        shape = "torus",
        size = { 2.3, 0.16, 2.3 },
        position = middle,
        rotation = upright,
        color = WOOD,
    }
    block({ 1.2, 0.55, 0.3 }, { x, 0.275, 0 }, "#a8553f")
end

local function throw_ball(ray)
    local ball = reel.spawn {
        shape = "sphere",
        size = 0.24,
        color = "#e2483d",
        position = ray.origin + ray.direction * 2,
        velocity = ray.direction * 16 + { 0, 1.2, 0 },
        mass = 1,
    }
    reel.after(8, function()
        ball:remove()
    end)
end

local function shoot(ray)
    local hit = reel.physics.raycast(ray.origin, ray.origin + ray.direction * 100, { mask = 1 })
    if hit and hit.entity:is_glass() then
        hit.entity:crack(hit.point, ray.direction)
    end
end

function reel.load()
    reel.camera.set { position = { 1.6, 1.9, 5.6 }, target = { 0.3, 1.35, 0 } }
    reel.fog { start = 15, distance = 90 }
    block({ 300, 1, 300 }, { 0, -0.52, 0 }, "#5f8f55")
    block({ 10, 0.2, 9 }, { 0, -0.1, -0.5 }, "#6b625c")
    reel.sun { direction = { -0.35, -0.55, -0.75 }, intensity = 1.15 }
    for tree = -16, 6 do
        local size = { 2.6, reel.random(5, 7.5), 2.6 }
        local position = { tree * 1.15, size[2] / 2, reel.random(-9, -6) }
        reel.spawn { shape = "cone", size = size, position = position, color = TREES[tree % 3 + 1] }
    end
    window(-2.5)
    window(0)
    round_window(2.5)
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    if reel.input.pressed("fire") then
        shoot(ray)
    end
    if reel.input.pressed("jump") then
        throw_ball(ray)
    end
    if reel.input.pressed("restart") then
        for _, pane in ipairs(reel.find_all("pane")) do
            pane:mend()
        end
    end
    for _, event in ipairs(reel.glass.events()) do
        broken = broken + (event.shattered and 1 or 0)
    end
end

function reel.draw()
    local help = "{fire} shoots, {jump} throws a ball, {restart} mends. Broken: " .. broken
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

local DEMO = {
    [20] = { "fire", { -2.8, 2, 0 } },
    [40] = { "fire", { -2.1, 1.2, 0 } },
    [96] = { "jump", { 2.4, 1.8, 0 } },
    [98] = { "jump", { 0.1, 1.8, 0 } },
    [200] = { "fire", { -2.2, 2.2, 0 } },
    [220] = { "fire", { -2.6, 1.4, 0 } },
    [419] = { "restart", { 0, 0, 0 } },
}

function reel.demo()
    local move = DEMO[reel.ticks() % 420]
    if move then
        reel.input.point(reel.camera.project(move[2]) or { 0, 0 })
        reel.input.tap(move[1])
    end
end
