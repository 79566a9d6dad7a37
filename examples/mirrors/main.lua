-- Mirrors and a camera with a texture. You look out of the eyes of a body that you see only in the
-- mirror, on the polished floor, and on the monitor of the camera in the corner.

local player, watcher

local function box(position, size, color, rotation)
    return reel.spawn {
        shape = "box",
        position = position,
        size = size,
        color = color,
        rotation = rotation,
    }
end

local function build_room()
    reel.define_material(
        "polished",
        [[
        stage { color #59626f; roughness 0.9 }
        stage { mirror true; alpha 0.55; fresnel 0.7 }
    ]]
    )
    reel.spawn { shape = "plane", size = 14, material = "polished" }
    box({ 0, 1.7, -3.1 }, { 14, 3.4, 0.2 }, "#e6d5b8")
    box({ 0, 1.7, 7 }, { 14, 3.4, 0.2 }, "#5c9ea8")
    box({ -7, 1.7, 2 }, { 0.2, 3.4, 10 }, "#d98460")
    box({ 7, 1.7, 2 }, { 0.2, 3.4, 10 }, "#e6d5b8")
    for index, color in ipairs { "#f2603d", "#e9b44c", "#2f8fe0", "#7bc96f" } do
        local x = index * 2.4 - 7.4
        box({ x, 0.45, 4.5 }, { 0.6, 0.9, 0.6 }, "#f4efe6")
        reel.spawn { shape = "sphere", size = 0.7, position = { x, 1.25, 4.5 }, color = color }
    end
    reel.spawn {
        shape = "torus",
        size = { 0.8, 0.25, 0.8 },
        position = { 0.9, 0.125, -2 },
        color = "#f2603d",
    }
end

function reel.load()
    reel.sun { direction = { 0.5, -1, -0.45 } }
    build_room()
    box({ -1, 1.45, -2.98 }, { 2.9, 2.5, 0.06 }, "#7a5230")
    reel.spawn {
        shape = "box",
        size = { 2.7, 2.3, 0.02 },
        position = { -1, 1.45, -2.94 },
        material = "mirror",
    }

    watcher =
        reel.spawn { position = { 2.4, 2.8, -2.6 }, camera = { texture = "watcher", fov = 0.7 } }
    reel.spawn { parent = watcher, shape = "box", size = { 0.2, 0.2, 0.45 }, color = "#333a45" }
    box({ 1.9, 1.65, -2.97 }, { 2.04, 1.2, 0.08 }, "#1d2633")
    reel.spawn {
        shape = "plane",
        size = { 1.92, 1, 1.08 },
        position = { 1.9, 1.65, -2.92 },
        rotation = { pitch = math.pi / 2 },
        texture = "watcher",
        unlit = true,
    }

    player = reel.spawn { model = "visitor.glb", position = { -0.9, 0, 1 } }
    reel.camera.set {
        follow = player,
        hide = player,
        target = { 0, 1.65, 0 },
        look = true,
        fov = 0.95,
    }
    reel.input.set_look(-0.24, -0.14)
end

function reel.tick(dt)
    local way = reel.camera.steer(reel.input.move())
    local goal = player.position + way * 2 * dt
    player.position = { reel.clamp(goal.x, -6, 6), 0, reel.clamp(goal.z, -2.4, 3.8) }
    player:face(reel.camera.steer { 0, 1 })
    player:play(way:length() > 0 and "Walk" or "Cheer")
    watcher:look_at(player.position + reel.vec3(0, 1, 0))
end
