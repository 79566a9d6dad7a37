-- Everything that only has to be looked at. It is built once, and stays when a round restarts.

local field = require("field")

local vec3, color, ramp, bumps = reel.vec3, reel.color, field.ramp, field.bumps

local TURN = 2 * math.pi
local GRASS, LUSH, DRY = color("#86b548"), color("#62a044"), color("#a9c353")
local EARTH, STRAW = color("#bb9a62"), color("#d2b467")
local FOREST, CRAG = color("#4b8a50"), color("#77899a")
local BARN, WINDMILL = vec3(-11.5, 0, -29), vec3(21, 0, -44)

local butterflies, clouds, field_trees = {}, {}, {}

local function place(model, spot, scale, yaw, no_shadow)
    return reel.spawn {
        model = "models/" .. model .. ".glb",
        position = field.on_ground(spot),
        rotation = { yaw = yaw or reel.random(0, TURN) },
        scale = vec3(scale),
        no_shadow = no_shadow,
        persistent = true,
    }
end

---How bare the ground is, from 0 to 1: a track winds up the field to the gate.
local function wear(spot)
    local from_track = math.abs(spot.x - 2 * math.sin((spot.z - field.gate.z) * 0.16))
    local track = ramp(1.7, 0.4, from_track + 0.4 * bumps(spot, 3)) * ramp(-22, -18, spot.z)
    return math.max(track * ramp(14, -12, spot.z), ramp(8.5, 5, spot:distance(BARN)))
end

local function ground_color(point)
    local spot = point:with { y = 0 }
    local patches = bumps(spot, 9 + spot:length() / 8)
    local shade = GRASS:lerp(patches < 0 and LUSH or DRY, math.abs(patches))
    shade = shade:lerp(FOREST, ramp(50, 150, spot:length())):lerp(CRAG, ramp(12, 26, point.y))
    return shade:lerp(EARTH, wear(spot)):lerp(STRAW, ramp(-0.6, 0.8, field.depth(field.pen, spot)))
end

---How much of the sky's light gets past the obstacles to a point of the ground.
local function openness(point)
    local spot, light = point:with { y = 0 }, 1
    for _, obstacle in ipairs(field.obstacles) do
        light = light - 0.2 * ramp(-1.4, 0, field.depth(obstacle, spot))
    end
    return light
end

---One mesh out to the mountains, whose cells grow with their distance from the farm.
local function build_ground()
    local half = 40
    local side = 2 * half + 1
    local function spread(step)
        local beyond = math.max(math.abs(step) - 22, 0)
        return step * 1.1 + (step < 0 and -1 or 1) * 0.043 * beyond ^ 3
    end
    local corners, positions, colors = {}, {}, {}
    local function add_triangle(a, b, c)
        local shade = ground_color((a.point + b.point + c.point) / 3) * reel.random(0.985, 1.015)
        for _, corner in ipairs { a, b, c } do
            table.insert(positions, corner.point)
            table.insert(colors, shade * corner.light)
        end
    end
    for row = -half, half do
        for column = -half, half do
            local shake = vec3(reel.random(-0.3, 0.3), 0, reel.random(-0.3, 0.3))
            local point = field.on_ground(vec3(spread(column), 0, spread(row) - 5) + shake)
            local corner = { point = point, light = openness(point) }
            table.insert(corners, corner)
            if row > -half and column > -half then
                local across = corners[#corners - side - 1]
                add_triangle(across, corners[#corners - 1], corner)
                add_triangle(across, corner, corners[#corners - side])
            end
        end
    end
    reel.define_mesh("ground", { positions = positions, colors = colors })
    reel.spawn { model = "ground", no_shadow = true, roughness = 1, persistent = true }
end

---Fences a circle, from one gatepost the long way round to the other.
local function build_fence(circle)
    local gap = math.asin(field.gate_half_width / circle.radius)
    local start = (circle == field.pen and math.pi or 0) + gap
    local sweep = TURN - 2 * gap
    local count = math.floor(sweep * circle.radius / 2 + 0.5)
    local function post(index)
        return circle.centre + field.spot_at(start + sweep * index / count, circle.radius)
    end
    for index = 1, count do
        local section = place("fence", post(index - 1), 1)
        local far_end = field.on_ground(post(index))
        section:look_at(far_end)
        section.scale = { 1, reel.random(0.95, 1.08), section.position:distance(far_end) / 2 }
    end
end

local function build_farm()
    build_fence(field.pasture)
    build_fence(field.pen)
    place("gateway", field.gate, field.gate_half_width / 3, 0)
    place("barn", BARN, 1, 0.45)
    place("windmill", WINDMILL, 1.15, -0.35):play("Turn")
    for _, spot in ipairs { vec3(6.6, 0, -20.5), vec3(8.2, 0, -21.3), vec3(-6.8, 0, -20) } do
        place("bale", spot, 1)
    end
    for _, obstacle in ipairs(field.obstacles) do
        local entity = place(obstacle.model, obstacle.centre, obstacle.scale)
        if obstacle.is_tall then
            table.insert(field_trees, entity)
        end
    end
end

---Tries `count` spots between two distances from the middle, and visits those that are free.
local function scatter(count, near, far, visit)
    for index = 1, count do
        local distance = math.sqrt(reel.lerp(near ^ 2, far ^ 2, index / count))
        local spot = field.spot_at(index * 2.4 + reel.random(-0.2, 0.2), distance)
        local from_buildings = math.min(spot:distance(BARN), spot:distance(WINDMILL))
        if from_buildings > 8.5 and field.depth(field.pen, spot) < -1.5 and wear(spot) < 0.3 then
            visit(spot)
        end
    end
end

local function plant_trees()
    -- None grow on the near side, where they would hide the shepherd from the camera.
    scatter(90, 23, 48, function(spot)
        if spot.z < 8 and spot:distance(field.pen.centre) > 9 and bumps(spot, 26) > -0.25 then
            local kinds = { "oak", "oak", "pine", "pine", "maple" }
            place(kinds[reel.random_int(1, #kinds)], spot, reel.random(0.9, 1.35))
        end
    end)
    scatter(900, 52, 150, function(spot)
        if spot.z < -10 and bumps(spot, 45) > 0.1 then
            place(reel.random() < 0.7 and "pine" or "far_oak", spot, reel.random(1, 1.5), nil, true)
        end
    end)
    scatter(44, 19.6, 24, function(spot)
        place(reel.random() < 0.8 and "bush" or "rock", spot, reel.random(0.7, 1.3))
    end)
end

local function plant_flowers()
    scatter(240, 0, 26, function(spot)
        place("grass", spot, reel.random(0.8, 1.3), nil, true)
    end)
    scatter(330, 0, 28, function(spot)
        if bumps(spot, 8) > 0.15 then
            local drift = bumps(spot + { 40, 0, 9 }, 14)
            local kind = drift > 0.25 and "poppies" or drift < -0.25 and "buttercups" or "daisies"
            place(kind, spot, reel.random(0.9, 1.2), nil, true)
        end
    end)
    scatter(36, 17.5, 20, function(spot)
        place("lupins", spot, reel.random(1.1, 1.6), nil, true)
    end)
end

local function fill_the_air()
    for index = 1, 16 do
        local angle = reel.lerp(-1.5, 1.5, index / 16) + reel.random(-0.06, 0.06)
        local cloud = place("cloud", vec3(0), reel.random(7, 13), reel.random(-0.4, 0.4), true)
        cloud.position = field.spot_at(angle, reel.random(190, 260)) + { 0, reel.random(28, 48), 0 }
        table.insert(clouds, cloud)
    end
    scatter(14, 3, 17, function(spot)
        local butterfly = place("butterfly", spot, 0.9)
        butterfly.color = ({ "#ffd23f", "#ffffff", "#7db8ff" })[#butterflies % 3 + 1]
        butterfly:play("Fly", { speed = reel.random(0.8, 1.2) })
        table.insert(butterflies, { entity = butterfly, home = butterfly.position })
    end)
end

local scenery = {}

function scenery.build()
    -- The land is the same in every game; only the animals follow the run's seed.
    local seed = reel.random_int(0, 1000000000)
    reel.random_seed(7)
    build_ground()
    build_farm()
    plant_trees()
    plant_flowers()
    fill_the_air()
    reel.random_seed(seed)
end

function scenery.light()
    reel.sun { direction = { -0.66, -0.6, -0.36 }, color = "#ffeccb", shadow_distance = 65 }
    reel.sky { top = "#3f86dc", horizon = "#cfe6f2", ground = "#8fa668" }
    reel.fog { start = 25, distance = 520 }
end

---Fades a tree that comes between the camera and the shepherd.
local function see_through(tree, shepherd_spot)
    local offset = tree.position - shepherd_spot
    local in_the_way = ramp(0.5, 3, offset.z) * ramp(5, 3.2, math.abs(offset.x))
    tree.color = color("white", 1 - in_the_way * reel.lerp(0.7, 1, ramp(4, 7, offset.z)))
end

function scenery.tick(shepherd_spot, dt)
    for _, tree in ipairs(field_trees) do
        see_through(tree, shepherd_spot)
    end
    for index, butterfly in ipairs(butterflies) do
        local time = reel.time() * 0.6 + index * 10
        local loop = vec3(math.sin(time), 0.5 + 0.12 * math.sin(time * 5), math.sin(time * 0.7)) * 2
        butterfly.entity:look_at(butterfly.home + loop)
        butterfly.entity.position = butterfly.home + loop
    end
    for _, cloud in ipairs(clouds) do
        cloud:move { 0.8 * dt, 0, 0 }
        if cloud.position.x > 300 then
            cloud:teleport(cloud.position:with { x = -300 })
        end
    end
end

return scenery
