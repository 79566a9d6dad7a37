-- Builds a venue: its track, the land around that, and all that is only to be looked at.

local vec3, color = reel.vec3, reel.color

local GRAVITY = 14
local CELL, INNER_CELLS, OUTER_CELLS = 13, 27, 9
local LAND_LAYER = 4

local landscape = {}

-- Its own dice, so that a venue looks the same in every race.
local dice = 0
local function roll(low, high)
    dice = (dice * 1103515245 + 12345) % 2147483648
    return reel.lerp(low, high, dice / 2147483648)
end

local function ramp(from, to, value)
    local share = reel.clamp((value - from) / (to - from), 0, 1)
    return share * share * (3 - 2 * share)
end

---From -1 to 1, in swells of about this size.
local function swells(x, z, size)
    x, z = x / size, z / size
    return (math.sin(x + 1.7 * math.sin(z * 0.8)) + math.sin(z * 1.1 + 1.3 * math.sin(x * 0.7 + 2)))
        / 2
end

---The outline of the lap, the middle of the box around it, and that box's longer side.
local function survey()
    local points, low, high = {}, vec3(1e6), vec3(-1e6)
    for distance = 0, reel.track.length(), 14 do
        local at = reel.track.at(distance).center
        table.insert(points, at)
        low = vec3(math.min(low.x, at.x), math.min(low.y, at.y), math.min(low.z, at.z))
        high = vec3(math.max(high.x, at.x), math.max(high.y, at.y), math.max(high.z, at.z))
    end
    return points, (low + high) / 2, math.max(high.x - low.x, high.z - low.z)
end

---@param venue Venue
local function land_height(venue, x, z, level)
    local place = reel.track.locate { x, level, z }
    local low_edge = place.center.y - math.abs(place.right.y) * (place.width / 2 + 4)
    local beside = low_edge - (place.jump and 4.5 or 1.1)
    local rolling = reel.lerp(place.center.y, level, ramp(40, 160, place.outside))
        + venue.hills * (0.5 + swells(x, z, 60))
    local peaks = venue.mountains
        * ramp(130, 520, place.outside)
        * (0.65 + 0.4 * swells(x, z, 130) + roll(-0.12, 0.12))
    return reel.lerp(beside, rolling, ramp(12, 95, place.outside)) + peaks
end

---One mesh, whose cells grow with their distance from the track.
---@param venue Venue
local function build_land(venue, middle)
    local half = INNER_CELLS + OUTER_CELLS
    local side = 2 * half + 1
    local function spread(step)
        local beyond = math.max(math.abs(step) - INNER_CELLS, 0)
        return step * CELL + (step < 0 and -1 or 1) * 6 * beyond * beyond + roll(-2, 2)
    end
    local near, far, slope, peak =
        color(venue.ground[1]),
        color(venue.ground[2]),
        color(venue.ground[3]),
        color(venue.ground[4])
    local positions, colors, indices = {}, {}, {}
    for row = -half, half do
        for column = -half, half do
            local x, z = middle.x + spread(column), middle.z + spread(row)
            local y = land_height(venue, x, z, middle.y)
            local rise = (y - middle.y) / venue.mountains
            local shade = near:lerp(far, ramp(-0.3, 0.6, swells(z, x, 33)))
            table.insert(positions, vec3(x, y, z))
            table.insert(
                colors,
                shade:lerp(slope, ramp(0.12, 0.3, rise)):lerp(peak, ramp(0.4, 0.65, rise))
            )
            if row > -half and column > -half then
                local at = #positions
                local across = at - side - 1
                table.move(
                    { across, at - 1, at, across, at, at - side },
                    1,
                    6,
                    #indices + 1,
                    indices
                )
            end
        end
    end
    reel.define_mesh("land", { positions = positions, colors = colors, indices = indices })
    local collider = { layers = LAND_LAYER }
    reel.spawn { model = "land", no_shadow = true, roughness = 1, collider = collider }
end

local function stand_at(model, point, options)
    local hit = reel.physics.raycast(
        point + { 0, 400, 0 },
        point - { 0, 100, 0 },
        { mask = LAND_LAYER + 1 }
    )
    options.model, options.position = "models/" .. model .. ".glb", hit and hit.point or point
    return reel.spawn(options)
end

---@param planting Planting
local function plant(planting)
    local length = reel.track.length()
    for _ = 1, planting.count do
        local place = reel.track.at(roll(0, length))
        local away = place.width / 2 + 4 + reel.lerp(planting.near, planting.far, roll(0, 1) ^ 2)
        local point = place.center + place.right * (roll(-1, 1) < 0 and -away or away)
        local nearest = reel.track.locate(point)
        local is_by_the_stands = nearest.outside < 22 and (nearest.distance + 75) % length < 110
        local yaw, scale, shade = roll(0, 6.28), planting.scale * roll(0.75, 1.3), roll(0.88, 1)
        if nearest.outside >= planting.near and not is_by_the_stands then
            local tint = color(planting.color or "#ffffff"):lerp(color("#000000"), 1 - shade)
            stand_at(
                planting.model,
                point,
                { rotation = { yaw = yaw }, scale = scale, color = tint }
            )
        end
    end
end

local function build_start()
    local line = reel.track.at(1)
    local rotation = reel.quat_facing(line.forward)
    local scale = { (line.width + 9) / 24, 1, 1 }
    reel.spawn {
        model = "models/gantry.glb",
        position = line.center,
        rotation = rotation,
        scale = scale,
    }
    for index = 0, 4 do
        local place, side = reel.track.at(22 - 21 * index), index % 2 * 2 - 1
        reel.spawn {
            model = "models/stand.glb",
            position = place.center + place.right * side * (place.width / 2 + 7),
            rotation = reel.quat_facing((place.right * -side):with { y = 0 }),
        }
    end
end

---Arrows on the outside of each tight bend.
local function signpost()
    for distance = 0, reel.track.length(), 16 do
        local place = reel.track.at(distance)
        local side = place.curvature > 0 and -1 or 1
        local point = place.center + place.right * side * (place.width / 2 + 4.6)
        if math.abs(place.curvature) > 1 / 85 and reel.track.locate(point).outside > 0.5 then
            local facing = (place.forward * -1 - place.right * side * 0.6):with { y = 0 }
            local board = reel.spawn {
                model = "models/chevron.glb",
                position = point,
                rotation = reel.quat_facing(facing),
            }
            board.scale = vec3(-side, 1, 1)
        end
    end
end

---@param venue Venue
local function hang_clouds(venue, middle)
    for index = 1, 16 do
        local angle, distance = index * 2.4, roll(350, 750)
        reel.spawn {
            model = "models/cloud.glb",
            position = middle
                + { distance * math.sin(angle), roll(150, 250), distance * math.cos(angle) },
            rotation = { yaw = angle + roll(-0.5, 0.5) },
            scale = roll(1.1, 2),
            color = venue.cloud,
            no_shadow = true,
        }
    end
end

---Returns the map: the outline of the lap, its middle and its size.
---@param venue Venue
---@return { points: reel.vec3[], middle: reel.vec3, size: number }
function landscape.build(venue)
    dice = #venue.title
    reel.physics.configure { gravity = { 0, -GRAVITY, 0 } }
    reel.sun(venue.sun)
    reel.sky(venue.sky)
    reel.fog(venue.fog)
    reel.track.load("tracks/" .. venue.id .. ".track")
    local points, middle, size = survey()
    build_land(venue, middle)
    for _, planting in ipairs(venue.plantings) do
        plant(planting)
    end
    build_start()
    signpost()
    hang_clouds(venue, middle)
    return { points = points, middle = middle, size = size }
end

return landscape
