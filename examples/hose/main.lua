-- A pressure stream: the hose knocks blocks off their wall and dyes the pool. As its tank drains
-- it falls short and sputters, and each refill is another colour.

local STONE = "#e6dcc8"
local PAINTS = { "#ff4a8e", "#ffc233", "#7a5cff" }
local CAPACITY = 12

local nozzle
local refills, soaked = 0, 0

local function block(size, position, color)
    reel.spawn { shape = "box", size = size, position = position, color = color, body = "static" }
end

local function build_yard()
    block({ 10, 1, 7 }, { 0, -1.5, 0 }, "#dfe9ea")
    for side = -1, 1, 2 do
        block({ 80, 2, 30 }, { 0, -0.8, side * 18.5 }, STONE)
        block({ 35, 2, 7 }, { side * 22.5, -0.8, 0 }, STONE)
    end
    for x = -9, 15, 3 do
        reel.spawn { shape = "sphere", size = 3, position = { x, 1, -8 }, color = "#3f7d48" }
    end
    local water = { visibility = 6, caustics = 0.5, grid = {} }
    reel.spawn { size = { 10, 1, 7 }, position = { 0, -0.5, 0 }, water = water }
    block({ 0.5, 2, 3.4 }, { 2, 0, -0.6 }, "#c8644a")
    for row = 0, 2 do
        for column = row, 5 - row do
            local place = { 2, 1.2 + row * 0.4, column * 0.45 - 1.7 }
            local color = (row + column) % 2 == 0 and "#ffffff" or "#35506b"
            reel.spawn { shape = "box", size = 0.4, position = place, color = color, mass = 0.8 }
        end
    end
end

function reel.load()
    reel.camera.set { position = { -4.6, 3.4, 6.4 }, target = { -0.4, 0.6, 0 } }
    reel.fog { start = 15, distance = 45 }
    build_yard()
    reel.spawn { shape = "cylinder", size = { 0.3, 2, 0.3 }, position = { -4.4, 0, 1 } }
    nozzle = reel.spawn { position = { -4.4, 1.1, 1 } }
    local barrel = { shape = "capsule", size = { 0.26, 1, 0.26 }, color = "#d83a2e" }
    barrel.parent, barrel.rotation = nozzle, reel.quat_axis_angle({ 1, 0, 0 }, math.pi / 2)
    reel.spawn(barrel)
    nozzle:add_stream { speed = 12, capacity = CAPACITY, flow = 3, color = PAINTS[1], stain = 0.4 }
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    nozzle:look_at(ray.origin + ray.direction * 10)
    nozzle.spraying = reel.input.down("fire")
    if reel.input.pressed("jump") then
        refills = refills + 1
        nozzle:fill_tank(CAPACITY, PAINTS[refills % #PAINTS + 1])
    end
    for _, hit in ipairs(nozzle:stream_hits()) do
        soaked = soaked + (hit.water and 0 or hit.amount)
    end
end

function reel.draw()
    local tank = nozzle:tank()
    reel.draw_rect({ 24, 24 }, { 240, 22 }, { color = "#00000060" })
    reel.draw_rect({ 24, 24 }, { 240 * tank.level, 22 }, { color = tank.color })
    local help = ("{fire} sprays, {jump} refills. %.1f litres on target"):format(soaked)
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

function reel.demo()
    local aim = {
        1.6,
        2.3 - 1.5 * math.cos(reel.time() * 1.9),
        -0.6 + 2.6 * math.sin(reel.time() * 2.4 + 1),
    }
    reel.input.point(reel.camera.project(aim) or { 0, 0 })
    reel.input.hold("fire")
    if nozzle:tank().level == 0 then
        reel.input.tap("jump")
    end
end
