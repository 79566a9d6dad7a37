-- The character controller: stairs, a turntable, a ramp, a slope that is too steep, and crates to
-- push.

local hero

local function block(position, size, color, rotation)
    return reel.spawn {
        shape = "box",
        position = position,
        size = size,
        rotation = rotation,
        color = color,
        body = "static",
    }
end

function reel.load()
    reel.fog { start = 22, distance = 80 }
    reel.spawn { shape = "plane", size = 400, color = "#8fae8b", body = "static" }
    for step = 1, 6 do
        block(
            { -6.5 + 0.5 * step, step / 8, 0 },
            { 0.5, step / 4, 3 },
            step % 2 == 0 and "#d6c7a5" or "#e8dfcb"
        )
    end
    block({ -2.25, 0.75, 0 }, { 2, 1.5, 3 }, "#e8dfcb")
    block({ 4.25, 0.75, 0 }, { 2, 1.5, 3 }, "#e8dfcb")
    block({ 4.25, 0.62, 3.1 }, { 2, 0.2, 3.7 }, "#e9b44c", { pitch = 0.43 })
    reel.spawn {
        shape = "cone",
        size = { 5, 5, 5 },
        position = { -6, 2.5, -6 },
        color = "#7d8796",
        body = "static",
    }
    local turntable = reel.spawn {
        shape = "cylinder",
        size = { 4, 0.3, 4 },
        position = { 1, 1.35, 0 },
        color = "#2f8fe0",
        body = "kinematic",
        physics = { spin = { 0, 0.7, 0 } },
    }
    reel.spawn { shape = "box", size = { 3.8, 0.32, 0.2 }, parent = turntable }
    for index = 1, 3 do
        local position = { 1.4 * index - 3, 0.45, 4 }
        reel.spawn { shape = "box", size = 0.9, position = position, color = "#b9824f", mass = 25 }
    end

    hero = reel.spawn {
        shape = "capsule",
        size = { 0.7, 1.6, 0.7 },
        position = { -8, 0.8, 0 },
        color = "#f2603d",
        character = {},
    }
    reel.spawn {
        shape = "capsule",
        size = { 0.22, 0.5, 0.22 },
        parent = hero,
        position = { 0, 0.4, 0.27 },
        rotation = { roll = math.pi / 2 },
        color = "#1d2633",
    }
    reel.camera.set { follow = hero, position = { 0, 5, 14 }, smoothing = 0.3 }
end

function reel.tick(dt)
    local way = reel.camera.steer(reel.input.move())
    hero:walk(way * (reel.input.down("run") and 8 or 4.5))
    hero:face(way, 12 * dt)
    if reel.input.pressed("jump") then
        hero:jump()
    end
end

function reel.draw()
    local style = { anchor = "bottom", background = "#1d2633b0", radius = 8 }
    reel.draw_text("{move_x} {move_y} walk    {run} run    {jump} jump", { 0, -24 }, style)
end

function reel.demo()
    local angle = math.max(reel.time() - 2.6, 0) * 1.1
    reel.input.hold("move_x", math.cos(angle))
    reel.input.hold("move_y", -math.sin(angle))
    if reel.ticks() % 200 == 0 then
        reel.input.tap("jump")
    end
end
