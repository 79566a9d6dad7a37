-- A car made from a model with named wheels, on six of the built-in surfaces. Space is the hand
-- brake and E sets off a bomb. The tuning panel changes rally.car while you drive, and graphs it.

local SURFACES = {
    { "gravel", "#9d958a" },
    { "sand", "#e2bf80" },
    { "grass", "#6fa544" },
    { "mud", "#5f4630" },
    { "ice", "#a5d4ea" },
}

local car

function reel.load()
    reel.fog { start = 40, distance = 400 }
    reel.spawn { shape = "plane", size = 2000, color = "#6b6e76", body = "static" }
    for index, surface in ipairs(SURFACES) do
        reel.spawn {
            shape = "box",
            size = { 16, 0.04, 90 },
            position = { -16 * index, 0, 30 },
            color = surface[2],
            collider = { surface = reel.surface.number(surface[1]) },
        }
    end
    local ramp = { pitch = -0.2 }
    reel.spawn {
        shape = "box",
        size = { 8, 1, 16 },
        position = { 24, 0.9, 50 },
        rotation = ramp,
        color = "#f2603d",
        body = "static",
    }
    for index = 1, 24 do
        reel.spawn {
            shape = "cone",
            size = { 0.6, 0.9, 0.6 },
            position = { 15, 0.45, 4 * index - 20 },
            color = "#f47b20",
            mass = 3,
        }
    end
    car = reel.spawn { model = "car.glb", vehicle_file = "rally.car", position = { 0, 0.1, 0 } }
    car:tint_node("Paint", "#2463e0")
    car:chase()
end

function reel.tick()
    local input = reel.input
    car:drive {
        throttle = input.axis("move_y"),
        steer = input.axis("move_x"),
        analog = input.has_pad(),
        hand_brake = input.down("jump"),
    }
    if input.pressed("use") then
        reel.effect.play("builtin:explosion", car.position)
        reel.physics.explode { position = car:to_world { 0.9, -0.6, 0.2 }, max_speed = 11 }
        car:add_spin_impulse(car:forward() * 3000)
    end
end

function reel.draw()
    local status = car:vehicle()
    local surface = reel.surface.name(status.surface)
    local text = ("%3.0f km/h   gear %d   %s"):format(status.speed * 3.6, status.gear, surface)
    reel.draw_text(text, { 32, 24 }, { size = 32, anchor = "top_left", outline = 3 })
end

function reel.demo()
    reel.input.hold("move_y")
    reel.input.hold("move_x", reel.time() % 6 > 1 and 0.8 or 0)
end
