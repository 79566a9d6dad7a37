-- Rigid bodies: shapes rain onto a paddle wheel and float in a pool, and light up when they are
-- hit hard. A click sets off a blast where a ray meets the scene.

local SHAPES = { "box", "sphere", "capsule", "cylinder", "cone" }
local COLORS = { "#f2603d", "#e9b44c", "#5fb86b", "#f6f1e4", "#b062c4" }

local shows_colliders = false

local function drop(height)
    local kind = math.random(#SHAPES)
    local thing = reel.spawn {
        shape = SHAPES[kind],
        size = { 0.7, SHAPES[kind] == "capsule" and 1.2 or 0.7, 0.7 },
        position = { reel.random(-3, 3), height, reel.random(-1.5, 1.5) },
        rotation = { yaw = reel.random(0, 6), pitch = reel.random(0, 6) },
        color = COLORS[kind],
        body = "dynamic",
    }
    thing:on_touch(function(_, contact)
        if contact.speed > 3 and not contact.sensor then
            thing.glow = COLORS[kind]
            reel.tween(thing, { glow = "black" }, 0.4)
        end
    end)
    reel.after(15, function()
        thing:remove()
    end)
end

function reel.load()
    reel.camera.set { position = { 4.5, 8, 12 }, target = { 0, 1.2, 0 } }
    reel.fog { start = 20, distance = 80 }
    reel.spawn { shape = "plane", size = 400, color = "#8b9bb0", body = "static" }
    for _, side in ipairs { -1, 1 } do
        local wall = { shape = "box", color = "#e8dfcb", body = "static" }
        wall.position, wall.size = { side * 5.2, 0.7, 0 }, { 0.4, 1.4, 7.8 }
        reel.spawn(wall)
        wall.position, wall.size = { 0, 0.7, side * 3.7 }, { 10, 1.4, 0.4 }
        reel.spawn(wall)
    end
    reel.spawn {
        shape = "box",
        size = { 10, 1.1, 7 },
        position = { 0, 0.55, 0 },
        color = "#1f9bd1a8",
        roughness = 0.1,
        no_shadow = true,
        collider = { liquid_density = 1000 },
    }

    local paddle = reel.spawn {
        shape = "box",
        size = { 3.6, 0.2, 3 },
        position = { y = 3 },
        color = "#c48a52",
        mass = 200,
    }
    for _, z in ipairs { -3.7, 3.7 } do
        reel.spawn {
            shape = "box",
            size = { 0.4, 3.3, 0.3 },
            position = { 0, 1.65, z },
            color = "#3f4c5c",
        }
    end
    reel.spawn {
        shape = "cylinder",
        size = { 0.2, 7.4, 0.2 },
        parent = paddle,
        rotation = { pitch = math.pi / 2 },
    }
    local motor = { motor_force = 20000, motor_speed = 1.3 }
    paddle:join(nil, { kind = "hinge", axis = { 0, 0, 1 }, drive = motor })
    for index = 1, 24 do
        drop(4 + 0.5 * index)
    end
    reel.every(0.25, function()
        drop(12)
    end)
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    local hit = reel.physics.raycast(ray.origin, ray.origin + ray.direction * 100)
    if hit and reel.input.pressed("fire") then
        reel.physics.explode { position = hit.point, radius = 4 }
    end
    if reel.input.pressed("use") then
        shows_colliders = not shows_colliders
        reel.physics.show(shows_colliders)
    end
end

function reel.draw()
    local style = { anchor = "bottom", background = "#1d2633b0", radius = 8 }
    reel.draw_text("{fire} blast    {use} show colliders", { 0, -24 }, style)
end
