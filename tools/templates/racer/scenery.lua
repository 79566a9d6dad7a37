-- The looks of the race: its cars, and the land around the track.
local scenery = {}

---@param parent reel.entity?
---@param shape reel.shape
---@param size number|number[]
---@param position number[]|reel.vec3
---@param color string
---@return reel.entity
local function part(parent, shape, size, position, color)
    return reel.spawn {
        parent = parent,
        shape = shape,
        size = size,
        position = position,
        color = color,
    }
end

---Spawns a car, made of shapes.
---@param color string
---@return reel.entity
function scenery.car(color)
    local car = reel.spawn { tags = "player" }
    part(car, "box", { 1.8, 0.55, 4 }, { 0, 0.65, 0 }, color)
    part(car, "box", { 0.45, 0.57, 4.02 }, { 0, 0.65, 0 }, "white")
    part(car, "box", { 1.5, 0.45, 1.9 }, { 0, 1.1, -0.2 }, "#22303f")
    part(car, "box", { 1.52, 0.08, 1.1 }, { 0, 1.35, -0.35 }, color)
    part(car, "box", { 2.1, 0.1, 0.5 }, { 0, 1.3, -1.9 }, "white")
    local wheels = {}
    for _, hub in ipairs {
        { 1, 0.42, 1.3 },
        { -1, 0.42, 1.3 },
        { 1, 0.42, -1.3 },
        { -1, 0.42, -1.3 },
    } do
        part(car, "cylinder", { 0.84, 0.45, 0.84 }, hub, "#1c1c22").rotation =
            { roll = math.pi / 2 }
        wheels[#wheels + 1] = { position = hub, radius = 0.42, steers = hub[3] > 0 }
    end
    car:add_vehicle({}, wheels)
    car:load_vehicle("racer.car")
    return car
end

---Lays the ground, and plants trees clear of the track.
function scenery.build()
    reel.sun { direction = { 0.6, -0.7, -0.3 }, color = "#ffeccf", shadow_distance = 160 }
    reel.spawn {
        shape = "plane",
        size = 800,
        position = { y = -0.3 },
        color = "#79b356",
        body = "static",
    }
    for _ = 1, 260 do
        local place = reel.vec3(reel.random(-110, 110), 0, reel.random(-60, 120))
        if reel.track.locate(place).outside > 4 then
            local size = reel.random(3.5, 6)
            local leaves = ({ "#2f7d4a", "#3f9150", "#e0a63c" })[reel.random_int(1, 3)]
            part(nil, "cone", { size, size, size }, place + { y = size * 0.6 }, leaves)
            part(nil, "cone", size * 0.7, place + { y = size * 1.1 }, leaves)
        end
    end
end

return scenery
