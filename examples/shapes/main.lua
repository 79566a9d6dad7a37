-- The built-in shapes, and a mesh made from arrays. The light, the shadows and the sky are the
-- defaults.

local SHAPES = {
    { shape = "box", size = 1.1, color = "#e8563f" },
    { shape = "sphere", size = 1.3, color = "#f5a623" },
    { shape = "capsule", size = { 0.8, 1.6, 0.8 }, color = "#7cb342" },
    { shape = "cylinder", size = { 1, 1.2, 1 }, color = "#26a69a" },
    { shape = "cone", size = { 1.2, 1.4, 1.2 }, color = "#3d7fd9" },
    { shape = "torus", size = { 1.5, 0.45, 1.5 }, color = "#8e62c9" },
    { model = "gem", color = "#e85d9b" },
}

-- Two pyramids, base to base. Without normals, a mesh is shaded flat.
local function define_gem(sides)
    local positions, indices = { { 0, 0.6, 0 }, { 0, -0.9, 0 } }, {}
    for side = 1, sides do
        local angle = side / sides * 2 * math.pi
        table.insert(positions, { math.sin(angle) * 0.7, 0.1, math.cos(angle) * 0.7 })
        local here, following = 2 + side, 3 + side % sides
        for _, index in ipairs { 1, here, following, 2, following, here } do
            table.insert(indices, index)
        end
    end
    reel.define_mesh("gem", { positions = positions, indices = indices })
end

function reel.load()
    reel.camera.set { position = { 0, 7, 11 }, target = { 0, 0.7, 0.2 }, fov = 0.52 }
    reel.spawn { shape = "plane", size = 400, color = "#c9c3b4" }
    reel.fog { start = 14, distance = 45 }
    define_gem(7)

    for index, def in ipairs(SHAPES) do
        local place = reel.vec3((index - 4) * 1.5, 0.1, index % 2 == 0 and 2.2 or -1.6)
        reel.spawn { shape = "cylinder", size = { 1.6, 0.2, 1.6 }, position = place }
        def.position = place:with { y = 1.35 }
        def.rotation = { yaw = index, pitch = 0.4 }
        def.roughness = 0.4
        def.tags = "shape"
        reel.spawn(def)
    end
end

function reel.tick(dt)
    for _, shape in ipairs(reel.find_all("shape")) do
        shape:turn(dt * 0.6)
    end
end
