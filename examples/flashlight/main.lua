-- Flashlights: two guards search a dark yard. Their beams show in the air, and the fence and the
-- crates cut shadows into the beams as well as the ground.

local guards = {}

local function box(position, size, color, yaw)
    reel.spawn {
        shape = "box",
        position = position,
        size = size,
        color = color,
        rotation = { yaw = yaw or 0 },
    }
end

local function add_guard(position, yaw, color)
    local body = reel.spawn { model = "guard.glb", position = position }
    body:play("Aim")
    local torch = reel.spawn {
        parent = body,
        position = { -0.08, 1.42, 0.62 },
        rotation = { pitch = 0.12 },
        light = { type = "flashlight", color = color, intensity = 90, beam = 0.7, angle = 0.62 },
    }
    reel.spawn { parent = torch, shape = "sphere", size = 0.08, glow = { 2, 2, 1.8 } }
    reel.spawn {
        parent = torch,
        shape = "cylinder",
        size = { 0.07, 0.26, 0.07 },
        position = { 0, 0, -0.13 },
        rotation = { pitch = math.pi / 2 },
        color = "#222",
    }
    table.insert(guards, { body = body, torch = torch, yaw = yaw })
end

function reel.load()
    reel.sky { top = "#1a2444", horizon = "#232f52", ground = "#12182c", light = 2 }
    reel.sun { color = "#9db4ff", intensity = 0.1 }
    reel.fog { start = 12, distance = 45 }
    reel.bloom()
    reel.camera.set { position = { -2.6, 3.8, 9.5 }, target = { -0.4, 0.9, -1 }, fov = 0.7 }
    reel.spawn { shape = "plane", size = 100, color = "#8d8d88", roughness = 0.9 }
    box({ 0, 2, -6 }, { 40, 4, 0.4 }, "#b5a898")
    box({ 6.5, 2, -2 }, { 0.4, 4, 8 }, "#b5a898")
    for post = -4, 4 do
        box({ 0, 0.95, post * 0.36 }, { 0.06, 1.9, 0.15 }, "#9a7650")
    end
    box({ 0.05, 0.5, 0 }, { 0.05, 0.12, 3.2 }, "#9a7650")
    box({ -3.4, 0.5, -3.8 }, 1, "#b9824f", 0.3)
    box({ -2.2, 0.5, -4 }, 1, "#a8734a", -0.1)
    box({ -2.8, 1.4, -3.9 }, 0.8, "#c7955f", 0.7)
    box({ 4.2, 0.45, -3.2 }, 0.9, "#b9824f", 0.5)
    add_guard({ -4, 0, 1.6 }, 1.9, "#fff1d6")
    add_guard({ -5.6, 0, -1 }, 2.55, "#d3e6ff")
end

function reel.tick()
    for index, guard in ipairs(guards) do
        guard.body.rotation = { yaw = guard.yaw + 0.3 * math.sin(reel.time() * 0.8 + index * 1.6) }
        if reel.input.pressed("use") then
            guard.torch.light_on = not guard.torch.light_on
        end
    end
end

function reel.draw()
    reel.draw_text("{use} switches the flashlights", { 0, -24 }, { anchor = "bottom", size = 20 })
end
