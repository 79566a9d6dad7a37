-- Ropes and tentacles: a wrecking ball on a rope, a loose rope that drapes over a log, and a
-- creature whose arms trail and curl.

local creature
local arms = {}

local function build_wrecking_ball()
    local steel = "#3f4c5c"
    for _, z in ipairs { -1.6, 1.6 } do
        local foot = { -3, 2.5, z - 1 }
        reel.spawn { shape = "cylinder", size = { 0.2, 5, 0.2 }, position = foot, color = steel }
    end
    local beam = reel.spawn {
        shape = "box",
        size = { 0.3, 0.3, 3.6 },
        position = { -3, 5, -1 },
        color = steel,
    }
    local ball =
        reel.spawn { shape = "sphere", position = { -7, 3.6, -1 }, color = "#d8483a", mass = 300 }
    reel.spawn({ parent = beam, color = "#f0dcae", rope = { radius = 0.05 } }):tie(ball)
    for index = 0, 8 do
        local position = { -1.8, 0.3 + 0.6 * math.floor(index / 3), -1.65 + 0.65 * (index % 3) }
        reel.spawn { shape = "box", size = 0.6, position = position, color = "#e9b44c", mass = 60 }
    end
end

local function drape_rope()
    reel.spawn {
        shape = "cylinder",
        size = { 1, 2.4, 1 },
        position = { -1.5, 0.5, 3 },
        rotation = { pitch = math.pi / 2 },
        color = "#96653f",
        body = "static",
    }
    for index, color in ipairs { "#2f8fe0", "#f6f1e4" } do
        local rope = { to = { 5, 0, 0.4 }, length = 5.2, radius = 0.06 }
        reel.spawn({ position = { -4, 2 + index, 1.6 + 0.8 * index }, color = color, rope = rope })
            :drop_rope()
    end
end

function reel.load()
    reel.camera.set { position = { 0.5, 4, 10 }, target = { 0, 2, 0 } }
    reel.fog { start = 18, distance = 70 }
    reel.spawn { shape = "plane", size = 400, color = "#8fae8b", body = "static" }
    build_wrecking_ball()
    drape_rope()

    local skin = "#b062c4"
    creature = reel.spawn { shape = "sphere", size = 1.5, position = { 3.6, 2.6, 0 }, color = skin }
    for _, x in ipairs { -0.28, 0.28 } do
        local eye = reel.spawn {
            shape = "sphere",
            size = 0.42,
            parent = creature,
            position = { x, 0.1, 0.6 },
        }
        reel.spawn {
            shape = "sphere",
            size = 0.2,
            parent = eye,
            position = { z = 0.15 },
            color = "black",
        }
    end
    for index = 1, 8 do
        arms[index] = reel.spawn {
            parent = creature,
            position = { 0, -0.3, 0 },
            rotation = { yaw = index * math.pi / 4 },
            color = skin,
            rope = { to = { 0, -2.6, 1.2 }, radius = 0.24, taper = 0.9, firmness = 1.5 },
        }
    end
end

function reel.tick()
    local time = reel.time()
    creature.position = { 3.6 + math.sin(time * 1.3), 2.6 + 0.5 * math.sin(time * 2.6), 0 }
    for index, arm in ipairs(arms) do
        arm.curl = { -1.8 + 1.2 * math.sin(time * 2 + index), 0, 0 }
    end
end
