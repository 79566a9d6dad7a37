-- The flooded valley: its hills and sky, and the tide of colour in its water.

local cues = require("cues")
local rail = require("rail")
local spectrum = require("spectrum")

local vec3, color = reel.vec3, reel.color

local TIDE = 6 -- seconds of each colour
local DYES = { color(1, 0.1, 0.16), color(0.08, 1, 0.27), color(0.08, 0.27, 1) }
local DEPTHS = 0.72 -- how bright the deep water is, beside its dye
local GRID_AHEAD = vec3(0, 0, -52)

local valley = { TIDE = TIDE }
---@type reel.entity, reel.entity, reel.entity, reel.spring
local water, marker, clouds, dye
local began, last_tide = 0, 1

local function light()
    reel.sun {
        direction = { 0.66, -0.56, -0.4 },
        color = "#ffe2b8",
        intensity = 1.15,
        shadow_distance = 0,
    }
    reel.sky { top = "#2f6cc8", horizon = "#ffdcc0", ground = "#7d7088", light = 0.95 }
    reel.fog { start = 60, distance = 560 }
    reel.bloom { strength = 0.8 }
end

function valley.build()
    local function plant(model, spacing, cover, max_height)
        return {
            model = ("models/%s.glb"):format(model),
            spacing = spacing,
            cover = cover,
            min_height = 1.5,
            max_height = max_height,
            max_slope = 0.85,
            distance = 330,
            no_shadow = true,
        }
    end
    local rocks = plant("rock", 16, 0.5, 3)
    rocks.min_height, rocks.scale = -1, { 0.6, 1.8 }
    reel.spawn {
        persistent = true,
        terrain = {
            seed = 9,
            height = 190,
            hill_size = 256,
            fineness = 0.6,
            valley = { width = 34, floor = -13, sides = 165, meander = 9 },
            layers = {
                { name = "grass", color = "#6f9a4c", mottle = "#a5a84e" },
                { name = "sand", color = "#d9c49a", max_height = 1.5, blend = 1 },
                { name = "rock", color = "#94808a", mottle = "#b89a88", min_slope = 0.82 },
                { name = "snow", color = "#fff6f0", min_height = 76, max_slope = 0.95, blend = 12 },
            },
            scatter = { plant("pine", 9, 0.55, 70), plant("maple", 14, 0.3, 34), rocks },
        },
    }
end

local function hang_clouds()
    clouds = reel.spawn {}
    for index = -3, 3 do
        reel.spawn {
            model = "models/cloud.glb",
            parent = clouds,
            position = { index * 62 + 15, 85 + index * index * 7 % 5 * 13, -330 + index % 2 * 30 },
            scale = 0.5 + index % 3 * 0.16,
            no_shadow = true,
        }
    end
end

local function loose_birds()
    local path = { { -45, 0, 0 }, { 0, 9, -50 }, { 45, 2, 0 }, { 0, -6, 25 } }
    local flock = reel.flock.create {
        mask = 0,
        boids = { speed = 9, sight = 13, spacing = 9, wander = 6 },
        course = { target = marker, offset = { 0, 40, -70 }, path = path, speed = 11 },
    }
    for index = 1, 16 do
        local place = { index % 7 * 4 - 57, 38 + index % 3 * 2, index % 4 * 5 - 130 }
        reel.spawn({ model = "models/bird.glb", position = place, scale = 1.2, no_shadow = true })
            :join_flock(flock)
    end
end

function valley.begin()
    light()
    hang_clouds()
    began, last_tide, dye = reel.time(), 1, reel.spring(DYES[1], 0.7)
    marker = reel.spawn { position = GRID_AHEAD }
    water = reel.spawn {
        size = { 400, 16, 1100 },
        position = { 0, -8, GRID_AHEAD.z },
        water = {
            tint = "#e0e8ec",
            visibility = 9,
            waves = 0.055,
            wave_length = 9,
            ripple_speed = 7,
            foam = 0.5,
            caustics = 0,
            grid = {
                cell = 0.9,
                size = { 100, 150 },
                follow = marker,
                endless = true,
                viscosity = 0.15,
                spread = 0.35,
                fade = 0.06,
                glow = 0.25,
            },
        },
    }
    loose_birds()
    valley.tick()
end

---Which of the three colours the water is taking on, and how much of its time has passed.
function valley.tide()
    local turns = (reel.time() - began) / TIDE
    return math.floor(turns) % #spectrum.LOOKS + 1, turns % 1
end

---The colour that a surface gives to the tank: the tide's, or that of a stain on it.
---@param surface reel.water_sample
function valley.dye_at(surface)
    return dye.value:lerp(surface.stain:with { a = 1 }, surface.stain.a)
end

function valley.tick()
    local tide = valley.tide()
    if tide ~= last_tide then
        last_tide = tide
        cues.play("tide", 0.75 + tide / 4)
    end
    local now = dye:follow(DYES[tide])
    water.water_color = color(now.r * DEPTHS, now.g * DEPTHS * 0.8, now.b * DEPTHS * 1.2)
    marker.position = rail.origin + GRID_AHEAD
    clouds.position = rail.origin
end

return valley
