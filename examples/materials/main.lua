-- Surfaces: metal and paint from polished to matt, and in front a texture, a cut-out, glass, a glow
-- and a colour that ignores light.

local FRONT_ROW = {
    texture = { x = -4, texture = "tiles.png", texture_repeat = { 4, 2 }, color = "#8fd3c7" },
    ["cut-out"] = { x = -2, texture = "lattice.png", texture_repeat = { 8, 4 }, color = "#d9772b" },
    alpha = { x = 0, color = { 0.2, 0.6, 1, 0.45 }, roughness = 0.1 },
    glow = { x = 2, color = "#a06a30", glow = "#e06a10", roughness = 0.3 },
    unlit = { x = 4, color = "#8e62c9", unlit = true },
}

local labels = {}

local function add_ball(position, def)
    def.shape, def.size, def.position = "sphere", 1.3, position
    reel.spawn(def)
end

function reel.load()
    reel.camera.set { position = { 0, 4.6, 11.5 }, target = { 0, 1, 0 }, fov = 0.6 }
    reel.fog { start = 16, distance = 60 }
    reel.spawn { shape = "plane", size = 200, texture = "tiles.png", texture_repeat = { 80, 80 } }
    reel.spawn {
        shape = "box",
        size = { 11, 0.7, 3.6 },
        position = { 0, 0.35, -1.8 },
        color = "#9fb0bd",
    }
    reel.spawn {
        shape = "box",
        size = { 11, 0.9, 1.8 },
        position = { 0, 1.15, -2.7 },
        color = "#9fb0bd",
    }

    for step = 0, 5 do
        local x, roughness = (step - 2.5) * 1.8, step / 5
        add_ball({ x, 2.25, -2.7 }, { color = "#ffdc9c", metallic = 1, roughness = roughness })
        add_ball({ x, 1.35, -0.8 }, { color = "#c8372d", roughness = roughness })
    end
    for name, def in pairs(FRONT_ROW) do
        local place = reel.vec3(def.x, 0.65, 2.4)
        def.x = nil
        add_ball(place, def)
        labels[name] = place + reel.vec3(0, -0.65, 0.8)
    end
end

function reel.draw()
    for name, place in pairs(labels) do
        local spot = reel.camera.project(place)
        if spot then
            reel.draw_text(
                name,
                spot,
                { size = 20, align = "center", background = "#263238", radius = 6 }
            )
        end
    end
end
