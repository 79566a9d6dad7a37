-- An island from a seed: ranges, rain that the wind brings, rivers, forests and beaches. A thousand
-- walkers find their way over it to wherever you click.

local WALKERS = 1000
local SPEED = 16

---@type reel.entity
local land
---@type reel.path_grid
local grid
local walkers = {}
local seed, goal = 0, reel.vec3(0, 0, 0)

local function random_place()
    local place
    repeat
        place = reel.vec3(reel.random(-256, 256), 0, reel.random(-256, 256))
    until grid:cost_at(place) > 0 and grid:joins(place, goal)
    return reel.vec3(place.x, land:height_at(place.x, place.z) + 1, place.z)
end

local function make_island()
    seed = seed + 1
    land:configure_terrain {
        seed = seed,
        island = {},
        height = 70,
        scatter = {
            { model = "tree.glb", layer = "forest", spacing = 6.5, distance = 650 },
            { model = "palm.glb", layer = "sand", spacing = 7, min_height = 0.9, distance = 700 },
            { model = "tree.glb", layer = "grass", spacing = 14, cover = 0.4, distance = 700 },
        },
    }
    local costs = { { layer = "forest", cost = 3 }, { layer = "river", cost = 12 } }
    grid = reel.path_grid { terrain = land, min_height = 0.1, layers = costs }
    goal = land:island_facts().start
    for _, walker in ipairs(walkers) do
        walker:teleport(random_place())
    end
end

function reel.load()
    reel.sun { direction = { 0.6, -0.62, -0.3 }, shadow_distance = 0 }
    reel.camera.set { position = { 0, 250, 350 }, target = { 0, 0, 45 }, near_clip = 10 }
    reel.fog { start = 600, distance = 1400 }
    local sea = { color = "#0b5f8f", visibility = 24, wave_length = 18, foam = 0.2, caustics = 0 }
    reel.spawn { size = { 3000, 40, 3000 }, position = { 0, -20, 0 }, water = sea }
    land = reel.spawn { terrain = { size = { 2, 2 } } }
    for index = 1, WALKERS do
        walkers[index] = reel.spawn { shape = "box", size = { 0.8, 1.8, 0.8 }, color = "#ff5a3c" }
    end
    make_island()
end

function reel.tick(dt)
    if reel.input.pressed("jump") then
        grid:remove()
        make_island()
    end
    local ray = reel.camera.ray(reel.input.pointer())
    local hit = reel.input.pressed("fire")
        and reel.physics.raycast(ray.origin, ray.origin + ray.direction * 2000)
    goal = hit and hit.point or goal
    for _, walker in ipairs(walkers) do
        local step = grid:toward(walker.position, goal)
        local way = step and step + { 0, 1, 0 } - walker.position
        if way and way:length() > SPEED * dt then
            walker:move(way * (SPEED * dt / way:length()))
        end
    end
end

function reel.draw()
    local help = "{fire} calls the walkers    {jump} makes island " .. seed + 1
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end
