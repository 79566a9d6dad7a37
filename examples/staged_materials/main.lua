-- Materials in data files: stages that scroll, spin and pulse, parameters that the game sets, and
-- shaders. Edit a .material or .glsl file while this runs, or try `reel view lava.material`.

local balls = {}

function reel.load()
    reel.sky { top = "#1a2140", horizon = "#4a5578", ground = "#1a2140", light = 1.6 }
    reel.sun { intensity = 0.8 }
    reel.fog { start = 8, distance = 30 }
    reel.bloom()
    reel.camera.set { position = { 0, 2.7, 8 }, target = { 0, 0.7, 0 }, fov = 0.62 }
    reel.spawn { shape = "plane", size = 80, material = "floor.material" }
    reel.spawn {
        shape = "plane",
        size = { 8, 1, 0.5 },
        position = { 0, 0.01, 1.9 },
        material = "belt.material",
    }
    for index, name in ipairs { "lava", "shield", "dissolve", "jelly" } do
        local x = index * 2 - 5
        reel.spawn {
            shape = "cylinder",
            size = { 1.3, 0.3, 1.3 },
            position = { x, 0.15, 0 },
            color = "#8a93a6",
        }
        balls[name] = reel.spawn {
            shape = "sphere",
            size = 1.6,
            position = { x, 1.15, 0 },
            color = name == "shield" and "#6f86b8" or "white",
            material = name .. ".material",
        }
    end
    balls.lava:set_light { color = "#ff6a1a", intensity = 3, range = 5 }
end

function reel.tick(dt)
    balls.lava:turn(0.2 * dt)
    balls.shield:set_parameter("hit", math.max(1 - reel.time() % 2.5 * 3, 0))
    balls.dissolve:set_parameter("burnt", 0.45 + 0.4 * math.sin(reel.time() * 1.5))
end
