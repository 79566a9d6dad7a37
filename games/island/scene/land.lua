-- The look of the ground, the sea and the light, and the yards that buildings stand in.

local game = require("rules.game")

local SPACING = 2
-- What stands on the shore keeps its feet dry.
local LOWEST_FLOOR = 0.7

local land = {}

land.LOOK = {
    detail = 0.3,
    layers = {
        { name = "grass", color = "#6aa63e", mottle = "#8cb84a", bumps = 0.35 },
        {
            name = "forest",
            color = "#377532",
            mottle = "#4f8c38",
            bumps = 0.6,
            only_painted = true,
        },
        { name = "scrub", color = "#9bb050", mottle = "#bdb666", bumps = 0.5, only_painted = true },
        { name = "sand", color = "#f6e6b4", mottle = "#ecd8a0", bumps = 0.2, only_painted = true },
        { name = "deep", color = "#a8b894", mottle = "#7f9c84", only_painted = true },
        { name = "rock", color = "#857a6c", mottle = "#a59880", bumps = 1.6, min_slope = 0.76 },
        { name = "river", color = "#8c9c60", mottle = "#a8a878", bumps = 0.1, only_painted = true },
        {
            name = "street",
            color = "#d6c48e",
            mottle = "#c8b47c",
            bumps = 0.2,
            only_painted = true,
        },
    },
}

function land.open()
    -- The sun that the sprites were baked under. They bring their own shadows.
    reel.sun { direction = { 0.672, -0.73, 0.106 }, shadow_distance = 0 }
    reel.spawn {
        size = { 3000, 40, 3000 },
        position = { 0, -20, 0 },
        water = {
            color = "#0a6aa4",
            tint = "#a0ecfc",
            visibility = 26,
            waves = 0.09,
            wave_length = 12,
            foam = 0.16,
            caustics = 0,
            refraction = 0.3,
            sky_only = true,
        },
    }
end

---@param site reel.vec3
---@return reel.vec3
function land.floor_at(site)
    return site:with { y = math.max(site.y, LOWEST_FLOOR) }
end

local function is_river(terrain, x, z)
    return terrain:climate_at(x, z).biome == "river"
end

---Levels the ground under a building, and treads a street around it.
function land.make_yard(building)
    local terrain, floor = assert(game.terrain()), land.floor_at(building.position)
    local half, per_cell = building.size * game.CELL / 2, math.floor(game.CELL / SPACING)
    local heights, is_ashore = {}, true
    for z = floor.z - half, floor.z + half, SPACING do
        for x = floor.x - half, floor.x + half, SPACING do
            local height = terrain:height_at(x, z)
            is_ashore = is_ashore and height > 0
            local is_wet = height <= 0 or height < floor.y and is_river(terrain, x, z)
            heights[#heights + 1] = is_wet and height or floor.y
        end
    end
    local column, row = building.column * per_cell, building.row * per_cell
    terrain:write_terrain { column = column, row = row, heights = heights }
    if not is_ashore or building.kind == "shack" then
        return
    end
    local dab = { mode = "paint", layer = "street", radius = 3.4, hardness = 0.5, amount = 0.9 }
    for along = -half, half, SPACING do
        for _, offset in ipairs { { along, 0, half }, { half, 0, along } } do
            for _, place in ipairs { floor + offset, floor - offset } do
                local biome = terrain:climate_at(place.x, place.z).biome
                if biome ~= "river" and biome ~= "beach" and biome ~= "shallows" then
                    dab.position = place
                    terrain:brush(dab)
                end
            end
        end
    end
end

return land
