-- Trees, bushes and rocks: at most one in each cell, chosen by its biome.

local game = require("rules.game")

local CELLS = 128
-- The share of a biome's cells that each has.
local PLANTS = {
    forest = { mango = 0.17, ceiba = 0.11, palm = 0.06, banana = 0.05, flame_tree = 0.012 },
    grass = { palm = 0.022, short_palm = 0.018, bush = 0.035, banana = 0.015, flame_tree = 0.006 },
    scrub = { agave = 0.07, bush = 0.03, rocks = 0.015, short_palm = 0.008 },
    beach = { palm = 0.06, short_palm = 0.05 },
    rock = { rocks = 0.05, bush = 0.02 },
}

local flora = {}

---@type table<integer, reel.entity>
local plants = {}

---From 0 to 1, and the same whenever it is asked, so that a loaded island has the same trees.
local function chance(cell, salt)
    return math.sin(cell * 12.9898 + salt * 78.233) * 43758.5453 % 1
end

local function choose(biome, roll)
    for name, share in pairs(PLANTS[biome]) do
        roll = roll - share
        if roll < 0 then
            return name
        end
    end
end

local function plant(terrain, column, row)
    local cell = row * CELLS + column
    local roll = chance(cell, 0)
    if roll > 0.41 then
        return
    end
    local x = (column - CELLS / 2 + chance(cell, 1)) * game.CELL
    local z = (row - CELLS / 2 + chance(cell, 2)) * game.CELL
    local y = terrain:height_at(x, z)
    local biome = y > 0.6 and terrain:climate_at(x, z).biome
    local name = PLANTS[biome] and choose(biome, roll)
    if name then
        local shade = 0.86 + 0.14 * chance(cell, 1)
        plants[cell] = reel.spawn {
            sprite = "sprites/wild/" .. name .. ".sprites",
            position = { x, y, z },
            tags = "plant",
            scale = 0.75 + 0.45 * chance(cell, 3),
            color = { shade, 0.5 + shade / 2, shade },
        }
    end
end

function flora.rebuild()
    for _, entity in pairs(plants) do
        entity:remove()
    end
    plants = {}
    local terrain = game.terrain()
    for row = 0, CELLS - 1 do
        for column = 0, CELLS - 1 do
            plant(terrain, column, row)
        end
    end
end

---Fells what grows under a building and in the street around it.
function flora.clear(building)
    for row = building.row - 1, building.row + building.size do
        for column = building.column - 1, building.column + building.size do
            local cell = row * CELLS + column
            if plants[cell] then
                plants[cell]:remove()
                plants[cell] = nil
            end
        end
    end
end

return flora
