-- Water with a grid: crates ride the waves, a geyser throws them, a vortex draws them in, and a
-- boat ploughs a wake of dye, which the lamp reads back.

local SAND = "#e8d6ae"
local DYES = { "#ff3d6e", "#ffc233" }
local LAMP = reel.vec3(-1, 0, 3.2)

local boat, lamp, vortex

local function block(size, position, color)
    reel.spawn { shape = "box", size = size, position = position, color = color, body = "static" }
end

local function build_basin()
    block({ 16, 1, 12 }, { 0, -2.5, 0 }, SAND)
    for side = -1, 1, 2 do
        block({ 80, 3, 30 }, { 0, -1.1, side * 21 }, SAND)
        block({ 32, 3, 12 }, { side * 24, -1.1, 0 }, SAND)
    end
    for x = -12, 12, 3 do
        local place = { x, 1.9, -8.5 - x % 2 }
        reel.spawn { shape = "cone", size = { 2, 3.2, 2 }, position = place, color = "#3f7d48" }
    end
    local water = { ripple_speed = 2, visibility = 7, waves = 0.03, grid = { cell = 0.125 } }
    reel.spawn { size = { 16, 2, 12 }, position = { 0, -1, 0 }, water = water }
end

function reel.load()
    reel.camera.set { position = { 0.5, 5.6, 10 }, target = { 0, -0.2, 0.2 } }
    reel.fog { start = 20, distance = 55 }
    build_basin()
    for i = 1, 7 do
        local place = { i * 1.7 - 6.8, 0.2 + i % 3, i * 5 % 7 - 4 }
        reel.spawn { shape = "box", size = 0.6, position = place, color = "#b9793f", mass = 90 }
    end
    boat = reel.spawn { shape = "capsule", size = { 0.5, 1.1, 0.5 }, position = { 2, 0, 3 } }
    lamp = reel.spawn { shape = "sphere", size = 0.45, position = LAMP, unlit = true }
    vortex = reel.water.vortex({ 3.6, 0, -1 }, { radius = 3, depth = 1.4, rise = 1 })
end

local function sail()
    local angle = reel.time() * 1.3 - 0.4
    local place = reel.vec3(4 * math.cos(angle) - 1.5, 0, 1.5 * math.sin(angle) + 2)
    local heading = reel.vec3(-4 * math.sin(angle), 0, 1.5 * math.cos(angle))
    boat.position = reel.water.surface(place).point
    boat.rotation = reel.quat_between({ 0, 1, 0 }, heading)
    local dye = DYES[math.floor(reel.time() / 1.2) % #DYES + 1]
    boat:leave_wake { depth = 0.09, radius = 0.35, color = dye }
end

function reel.tick()
    sail()
    local surface = assert(reel.water.surface(LAMP))
    lamp.position, lamp.color = surface.point + { 0, 0.5, 0 }, surface.color

    local ray = reel.camera.ray(reel.input.pointer())
    local hit = reel.water.raycast(ray.origin, ray.origin + ray.direction * 100)
    if hit and reel.input.pressed("fire") then
        reel.water.geyser(hit.point)
    elseif hit and reel.input.pressed("jump") then
        vortex:stop()
        vortex = reel.water.vortex(hit.point, { radius = 3, depth = 1.4 })
    end
end

function reel.draw()
    local help = "{fire} raises a geyser, {jump} opens a vortex"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

function reel.demo()
    if reel.ticks() % 240 == 65 then
        reel.input.point(reel.camera.project { -3.4, 0, -1.2 } or { 0, 0 })
        reel.input.tap("fire")
    end
end
