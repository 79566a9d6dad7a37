-- Decals: paint and bullet holes wrap around corners and curves, and move with what they are on.

local PAINTS = { "#ff4f7b", "#ffc233", "#22c3e6", "#7be04a" }
local shots = 0

local function shoot(ray, with_paint)
    local hit = reel.physics.raycast(ray.origin, ray.origin + ray.direction * 100)
    if not hit then
        return
    end
    shots = shots + 1
    local effect = with_paint and "paint.effect" or "builtin:impact"
    local color = with_paint and PAINTS[shots % #PAINTS + 1] or "white"
    reel.effect.play(effect, hit.point, { direction = hit.normal, color = color })
    if hit.entity.body == "dynamic" then
        hit.entity:add_impulse_at(ray.direction * 9, hit.point)
    end
end

local function block(size, position, color)
    reel.spawn { shape = "box", size = size, position = position, color = color, body = "static" }
end

function reel.load()
    reel.camera.set { position = { 1.2, 2, 4.6 }, target = { 0, 0.8, 0 } }
    reel.sun { direction = { -0.4, -0.7, -0.55 } }
    block({ 100, 1, 100 }, { 0, -0.5, 0 }, "#9aa0a6")
    block({ 14, 4, 0.4 }, { 0, 2, -1.2 }, "#d9d2c4")
    for step = 1, 4 do
        block({ 1.6, step * 0.25, 0.4 }, { -2, step * 0.125, 0.8 - step * 0.4 }, "#c2c6cc")
    end
    local pillar = { 0.7, 4, 0.7 }
    reel.spawn { shape = "cylinder", size = pillar, position = { 2.2, 2, -0.3 }, body = "static" }
    reel.spawn {
        shape = "box",
        size = 0.9,
        position = { -0.2, 0.45, 0.6 },
        color = "#c8955a",
        mass = 12,
    }
    reel.spawn { shape = "sphere", size = 0.9, position = { 1.1, 0.45, 1.2 }, mass = 12 }
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    if reel.input.pressed("fire") or reel.input.pressed("jump") then
        shoot(ray, reel.input.pressed("fire"))
    end
end

function reel.draw()
    local help = "{fire} throws paint, {jump} shoots"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

local TARGETS = {
    { -1.9, 0.45, 0.2 },
    { 0.15, 0.8, 1.05 },
    { 1.15, 0.65, 1.6 },
    { 2.1, 1.4, 0 },
    { -0.9, 1.7, -1 },
    { -1.1, 0, 1.6 },
}

function reel.demo()
    local tick = reel.ticks() % 240
    local target = TARGETS[tick / 10]
    if target then
        reel.input.point(reel.camera.project(target) or { 0, 0 })
        reel.input.tap("fire")
    elseif tick > 60 and tick < 120 and tick % 6 == 0 then
        local spot = { tick / 36 - 1.8, 1.7 + reel.random(-0.25, 0.25), -1 }
        reel.input.point(reel.camera.project(spot) or { 0, 0 })
        reel.input.tap("jump")
    end
end
