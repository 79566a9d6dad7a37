-- Soft shadows and a projected texture. A lantern circles inside a ring of columns, and a spot
-- light throws a stained-glass window across the floor. The spot's shadow is redrawn only when
-- something in it moves.

local lantern

local function add_stone(shape, size, position)
    reel.spawn { shape = shape, size = size, position = position, color = "#d8cfc0" }
end

local function add_column(x, z)
    add_stone("cylinder", { 0.5, 3, 0.5 }, { x, 1.5, z })
    for _, y in ipairs { 0.1, 3 } do
        add_stone("box", { 0.8, 0.2, 0.8 }, { x, y, z })
    end
end

function reel.load()
    reel.sky { top = "#141a33", horizon = "#1c2340", ground = "#101426", light = 4 }
    reel.sun { intensity = 0 }
    reel.fog { start = 16, distance = 40 }
    reel.bloom()
    reel.camera.set { position = { 1, 8.5, 12.5 }, target = { 0.8, 0, 0 }, fov = 0.7 }
    reel.spawn { shape = "plane", size = 100, color = "#b9b0a4", roughness = 0.8 }
    for index = 1, 9 do
        local angle = index * 2 * math.pi / 9
        add_column(math.sin(angle) * 2.8 - 3, math.cos(angle) * 2.8 - 1)
    end
    lantern = reel.spawn {
        shape = "sphere",
        size = 0.3,
        glow = { 1.8, 1.3, 0.7 },
        light = { color = "#ffc489", intensity = 16, range = 16, shadows = true, softness = 0.5 },
    }

    add_stone("box", { 0.7, 0.6, 0.7 }, { 5, 0.3, 1 })
    add_stone("sphere", 0.9, { 5, 1.05, 1 })
    local window = reel.spawn {
        position = { 9, 8, -3 },
        light = {
            angle = 0.62,
            edge = 0,
            intensity = 170,
            texture = "window.png",
            shadows = true,
            beam = 0.3,
        },
    }
    window:look_at { 4.6, 0, 1.5 }
end

function reel.tick()
    local angle = reel.time() * 0.6
    lantern.position = { math.sin(angle) - 3, 1.7, math.cos(angle) - 1 }
end
