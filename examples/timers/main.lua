-- Timers, a coroutine and tweens: a ball hops round a ring of pillars, which sink under it, while
-- a fountain throws cubes.

local COUNT = 12
local RADIUS = 3.2
local COLORS = { "red", "orange", "yellow", "green", "cyan", "blue" }

local pillars = {}

local function around(turns, radius, height)
    local angle = turns * 2 * math.pi
    return reel.vec3(math.sin(angle) * radius, height, math.cos(angle) * radius)
end

-- A coroutine reads from top to bottom, however long it takes.
local function hop_forever(ball)
    local index = 0
    while true do
        index = index % COUNT + 1
        local top, landing =
            around((index - 0.5) / COUNT, RADIUS, 3), around(index / COUNT, RADIUS, 1.6)
        reel.wait(reel.tween(ball, { position = top }, 0.22, "out_quad"))
        reel.wait(reel.tween(ball, { position = landing }, 0.22, "in_quad"))

        local pillar = pillars[index]
        pillar.scale = reel.vec3(1.3, 0.5, 1.3)
        reel.tween(pillar, { scale = 1 }, 1.2, "out_elastic")
        reel.tween(pillar, { color = COLORS[(index - 1) % #COLORS + 1] }, 0.15)
        reel.after(2.5, function()
            reel.tween(pillar, { color = "white" }, 1.5)
        end)
    end
end

local function throw_cube()
    local color = COLORS[math.random(#COLORS)]
    local cube = reel.spawn { shape = "box", size = 0.34, position = { 0, 0.4, 0 }, color = color }
    local flight = {
        position = around(math.random(), reel.random(0.4, 1.5), reel.random(2, 4)),
        rotation = { yaw = reel.random(-3, 3), pitch = reel.random(-3, 3) },
    }
    reel.tween(cube, flight, 1.4, "out_cubic")
    reel.tween(cube, { scale = 0 }, 1.4, "in_back"):on_done(function()
        cube:remove()
    end)
end

function reel.load()
    reel.camera.set { position = { 0, 5.5, 9.5 }, target = { 0, 1, 0 } }
    reel.spawn { shape = "plane", size = 400, color = "#7d9a86" }
    reel.fog { start = 15, distance = 70 }
    reel.spawn { shape = "cylinder", size = { 9, 0.2, 9 }, color = "#e3d5b8" }
    reel.spawn { shape = "torus", size = { 1.4, 0.4, 1.4 }, position = { y = 0.3 }, color = "gold" }
    for index = 1, COUNT do
        local position = around(index / COUNT, RADIUS, 0)
        pillars[index] =
            reel.spawn { shape = "cylinder", size = { 0.9, 2.4, 0.9 }, position = position }
    end

    local start = around(0, RADIUS, 1.6)
    reel.start(
        hop_forever,
        reel.spawn { shape = "sphere", size = 0.8, position = start, color = "magenta" }
    )
    reel.every(0.06, throw_cube)
end
