-- Many lights and bloom: 150 fireflies, each a point light, drift through a stone garden. A pixel
-- pays only for the few that reach it. Now and then one bursts in a flash.

local COLORS = { "#ffb347", "#ff6f59", "#5fd3f3", "#ffd97a", "#b88cff" }

local flies = {}

local function add_stone(x, z)
    local height = reel.random(0.2, 0.6) + (reel.random(0, 1) > 0.8 and reel.random(1, 2) or 0)
    reel.spawn {
        shape = "cylinder",
        size = { 0.9, height, 0.9 },
        position = { x, height / 2, z },
        color = "#c9c4bb",
        roughness = 0.5,
    }
end

local function add_fly(color)
    local home = reel.vec3(reel.random(-15, 15), reel.random(0.5, 1.3), reel.random(-22, 6))
    local fly = reel.spawn {
        shape = "sphere",
        size = 0.11,
        position = home,
        glow = reel.color(color) * 1.6,
        light = { color = color, intensity = 0.9, range = 2.6 },
    }
    table.insert(flies, { entity = fly, home = home, phase = reel.random(0, 100) })
end

function reel.load()
    reel.sky { top = "#070a1c", horizon = "#1b2447", ground = "#070a1c" }
    reel.sun { color = "#8fa8ff", intensity = 0.03, shadow_distance = 0 }
    reel.fog { start = 10, distance = 42 }
    reel.bloom()
    reel.camera.set { position = { 0, 5, 10 }, target = { 0, 0, -2 } }
    reel.spawn { shape = "plane", size = 120, color = "#9a9aa2", roughness = 0.45 }
    for row = -11, 3 do
        for column = -7, 7 do
            add_stone(column * 2.2 + row % 2 * 1.1, row * 2)
        end
    end
    for index = 1, 150 do
        add_fly(COLORS[index % #COLORS + 1])
    end
    reel.every(1.3, function()
        local fly = flies[reel.random_int(1, #flies)].entity
        reel.flash(fly.position, { color = fly.light_color, intensity = 12, duration = 0.5 })
    end)
end

function reel.tick()
    for _, fly in ipairs(flies) do
        local angle = reel.time() * 0.7 + fly.phase
        local drift = reel.vec3(math.sin(angle), math.sin(angle * 1.7) * 0.2, math.cos(angle * 0.8))
        fly.entity.position = fly.home + drift
    end
end
