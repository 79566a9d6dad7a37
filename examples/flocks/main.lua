-- A flock: 900 birds follow a path between towers, and scatter before a hawk that chases them.

local flock, hawk

-- A body and two wings, which point along +Z.
local function define_bird()
    local nose, tail, keel = { 0, 0, 0.45 }, { 0, 0, -0.25 }, { 0, -0.14, -0.1 }
    local left, right = { 0.55, 0.14, -0.3 }, { -0.55, 0.14, -0.3 }
    local positions = {}
    for _, side in ipairs { left, right, keel } do
        for _, corner in ipairs { nose, side, tail, nose, tail, side } do
            positions[#positions + 1] = corner
        end
    end
    reel.define_mesh("bird", { positions = positions })
end

local function build_towers()
    reel.spawn { shape = "plane", size = 900, color = "#93a56b", body = "static" }
    for _, tower in ipairs { { -13, 22, -4 }, { 4, 28, -14 }, { 17, 17, 0 } } do
        local x, height, z = table.unpack(tower)
        reel.spawn {
            shape = "cylinder",
            size = { 5, height, 5 },
            position = { x, height / 2, z },
            color = "#e8d8bb",
            body = "static",
        }
        reel.spawn {
            shape = "cone",
            size = { 6.4, 5, 6.4 },
            position = { x, height + 2.5, z },
            color = "#c4573c",
            body = "static",
        }
    end
end

function reel.load()
    reel.camera.set { position = { 0, 9, 46 }, target = { 0, 14, 0 } }
    reel.fog { start = 60, distance = 260 }
    define_bird()
    build_towers()

    local path = { { -22, 12, 8 }, { 0, 16, 12 }, { 24, 13, 6 }, { 10, 20, -10 }, { -14, 17, -12 } }
    flock = reel.flock.create {
        boids = { speed = 10, spacing = 1.8 },
        course = { path = path, speed = 8 },
        fears = "hawk",
    }
    for _ = 1, 900 do
        local position = { reel.random(-34, -20), reel.random(5, 19), reel.random(2, 16) }
        reel.spawn({ model = "bird", position = position, color = "#2c3344" }):join_flock(flock)
    end

    hawk = reel.spawn { model = "bird", scale = 4, color = "#b5482a", tags = "hawk" }
    hawk.position = { 20, 25, 20 }
    hawk:join_flock(reel.flock.create { boids = { speed = 14 }, course = { target = flock } })
end

function reel.tick()
    if reel.input.pressed("fire") then
        local blast = reel.aim.pick(reel.input.pointer(), { depth = 42, bodies_only = true }).point
        for _, bird in ipairs(flock:members()) do
            local away = bird.position - blast
            bird:kick(away:normalized() * math.max(30 - 2 * away:length(), 0))
        end
    end
end

function reel.draw()
    reel.draw_text("{fire} startles them", { 24, 676 }, { size = 20, outline = 2 })
end
