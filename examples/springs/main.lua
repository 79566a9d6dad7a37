-- Damped springs: each runner chases the same jumping target with its own damping, and its
-- position, rotation and colour are all on springs.

local DAMPINGS = { 0.15, 0.35, 0.6, 1, 2 }
local STOPS = {
    { x = 3, turn = { yaw = 1.5 }, color = "#f2603d" },
    { x = -3, turn = { yaw = 0 }, color = "#2f8fe0" },
}

local runners = {}

function reel.load()
    reel.camera.set { position = { 0, 8, 8.5 }, target = { 0, 0, 0.3 } }
    reel.fog { start = 20, distance = 80 }
    reel.spawn { shape = "plane", size = 400, color = "#44566b" }
    for _, stop in ipairs(STOPS) do
        local place, size = { stop.x, 0, 0 }, { 0.12, 0.14, 7.6 }
        reel.spawn { shape = "box", size = size, position = place, color = stop.color }
    end
    for index, damping in ipairs(DAMPINGS) do
        local z = (index - 3) * 1.5
        reel.spawn {
            shape = "box",
            size = { 13, 0.1, 1.25 },
            position = { z = z },
            color = "#e8dfcb",
        }
        runners[index] = {
            entity = reel.spawn { shape = "box", size = 0.8, position = { -3, 0.45, z } },
            x = reel.spring(-3, 1, damping),
            turn = reel.spring(reel.quat(), 1, damping),
            color = reel.spring(STOPS[2].color, 1, damping),
        }
    end
end

function reel.tick()
    local stop = STOPS[math.floor(reel.time() / 1.6) % 2 + 1]
    for _, runner in ipairs(runners) do
        local entity = runner.entity
        entity.position = entity.position:with { x = runner.x:follow(stop.x) }
        entity.rotation = runner.turn:follow(stop.turn)
        entity.color = runner.color:follow(stop.color)
    end
end

function reel.draw()
    for index, runner in ipairs(runners) do
        local place = reel.camera.project(runner.entity.position:with { x = 5, y = 0 })
        local style = { size = 20, color = "#44566b", align = "center", valign = "middle" }
        reel.draw_text("damping " .. DAMPINGS[index], place or { 0, 0 }, style)
    end
end
