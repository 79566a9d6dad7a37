-- The terrain, and a survey of it by cells. The survey is made once, so the ground may be sculpted
-- for show afterwards. Neither is saved: a seed makes both again.

local CELL, SIDE = 4, 128
local HALF, PAST_LAST_CELL = CELL * SIDE / 2, SIDE * SIDE + 1
local STEEPEST_SITE, STEEPEST_WALK, LOWEST_SITE = 0.36, 0.7, 0.3
-- The survey is strings with a byte for each cell, which cost a world's hash next to nothing.
local SEA, ROCK, RIVER, BEACH, OPEN, FOREST = 1, 2, 3, 4, 5, 6
local GROUNDS =
    { sea = SEA, shallows = SEA, rock = ROCK, river = RIVER, beach = BEACH, forest = FOREST }
local WALKING_COSTS = { 0, 6, 8, 2, 2, 3 }

local land = { CELL = CELL, SIDE = SIDE }

---@type reel.entity?
local terrain
---@type reel.path_grid
local grid
local grounds, rains, heights, costs, buildable, outwards = "", "", "", "", "", ""

---What the game lays over the terrain's def, such as `layers` and `scatter`.
land.looks = {}

---@param column integer
---@param row integer
---@return integer? cell From 1; nil outside the map.
function land.cell(column, row)
    if column >= 0 and row >= 0 and column < SIDE and row < SIDE then
        return row * SIDE + column + 1
    end
end

---The X of a column or the Z of a row, at its low edge.
---@param index number
---@return number
function land.edge(index)
    return index * CELL - HALF
end

---@param coordinate number
---@return integer
function land.index_at(coordinate)
    return math.floor((coordinate + HALF) / CELL)
end

local function column_and_row(cell)
    return (cell - 1) % SIDE, math.floor((cell - 1) / SIDE)
end

local function middle_of(cell)
    local column, row = column_and_row(cell)
    return land.edge(column + 0.5), land.edge(row + 0.5)
end

local function height_of(cell)
    return string.unpack("<i2", heights, 2 * cell - 1) / 64
end

local function survey_cells(ground_entity)
    local kinds, wetness, levels, walking, level = {}, {}, {}, {}, {}
    for cell = 1, SIDE * SIDE do
        local x, z = middle_of(cell)
        local climate = ground_entity:climate_at(x, z)
        local kind = GROUNDS[climate.biome] or OPEN
        local height, slope = 0, 0
        if kind ~= SEA then
            local ground = ground_entity:ground_at(x, z)
            height, slope = ground.height, ground.slope
        end
        kinds[cell] = string.char(kind)
        wetness[cell] = string.char(math.min(math.floor(climate.rain * 100), 255))
        levels[cell] = string.pack("<i2", math.floor(height * 64))
        walking[cell] = slope > STEEPEST_WALK and 0 or WALKING_COSTS[kind]
        level[cell] = kind >= BEACH and slope <= STEEPEST_SITE and height >= LOWEST_SITE
    end
    grounds, rains, heights = table.concat(kinds), table.concat(wetness), table.concat(levels)
    return walking, level
end

-- Keeps the level cells that can be walked to, and lists them from the start outwards.
local function survey_sites(level)
    local flags, keys = {}, {}
    for cell = 1, SIDE * SIDE do
        local x, z = middle_of(cell)
        local is_site = level[cell] and grid:joins({ x, 0, z }, land.start)
        flags[cell] = is_site and "y" or "n"
        if is_site then
            local dx, dz = x - land.start.x, z - land.start.z
            keys[#keys + 1] = math.floor(dx * dx + dz * dz) * PAST_LAST_CELL + cell
        end
    end
    table.sort(keys)
    for index, key in ipairs(keys) do
        keys[index] = string.pack("<I2", key % PAST_LAST_CELL)
    end
    buildable, outwards = table.concat(flags), table.concat(keys)
end

---Replaces the terrain.
---@param settings table
function land.raise(settings)
    if terrain and terrain:exists() then
        terrain:remove()
    end
    local def = {
        seed = settings.seed,
        size = { 2 * HALF, 2 * HALF },
        height = settings.mountains,
        island = {
            land = settings.land,
            ranges = settings.ranges,
            rain = settings.rain,
            rivers = settings.rivers,
        },
    }
    for name, value in pairs(land.looks) do
        def[name] = value
    end
    terrain = reel.spawn { name = "island", terrain = def }
    land.start = terrain:island_facts().start
end

---Replaces the terrain, and surveys it.
---@param settings table
function land.make(settings)
    land.raise(settings)
    if grid and grid:exists() then
        grid:remove()
    end
    local walking, level = survey_cells(terrain)
    grid = reel.path_grid { size = { 2 * HALF, 2 * HALF }, cell_size = CELL, costs = walking }
    for cell, cost in ipairs(walking) do
        walking[cell] = string.char(cost)
    end
    costs = table.concat(walking)
    survey_sites(level)
end

---@return reel.entity?
function land.terrain()
    return terrain
end

---Goes over the cells that can be built on, nearest to the start first.
---@param stride integer
---@return fun(): integer?, integer
function land.sites(stride)
    local at = 1 - 2 * stride
    return function()
        at = at + 2 * stride
        if at < #outwards then
            return column_and_row((string.unpack("<I2", outwards, at)))
        end
        return nil, 0
    end
end

---The mean height of a square of cells, and whether all of it is level enough to build on.
---@param column integer
---@param row integer
---@param size integer
---@return number height
---@return boolean is_level
function land.plot(column, row, size)
    local sum, lowest, highest, is_level = 0, math.huge, -math.huge, true
    for z = row, row + size - 1 do
        for x = column, column + size - 1 do
            local cell = land.cell(x, z)
            local height = cell and height_of(cell) or 0
            is_level = is_level and cell ~= nil and buildable:sub(cell, cell) == "y"
            sum, lowest, highest = sum + height, math.min(lowest, height), math.max(highest, height)
        end
    end
    return sum / (size * size), is_level and highest - lowest <= size
end

-- The share of a square, and of a margin around it, that is of one kind.
local function share_around(column, row, size, margin, ground)
    local count, side = 0, size + 2 * margin
    for z = row - margin, row + size + margin - 1 do
        for x = math.max(column - margin, 0), math.min(column + size + margin, SIDE) - 1 do
            if z >= 0 and grounds:byte(z * SIDE + x + 1) == ground then
                count = count + 1
            end
        end
    end
    return count / (side * side)
end

---@param column integer
---@param row integer
---@param size integer
---@return boolean
function land.is_shore(column, row, size)
    return share_around(column, row, size, 2, SEA) > 0
end

local SITES = {}

function SITES.fields(plot)
    return 1.1 - 1.6 * math.abs(plot.rain - 0.5)
end

function SITES.wet(plot)
    return 0.1 + 1.3 * plot.rain
end

function SITES.dry(plot)
    return 1.35 - 1.3 * plot.rain
end

function SITES.high(plot)
    return 0.25 + plot.height / 18
end

function SITES.forest(plot)
    return 1.4 * share_around(plot.column, plot.row, plot.size, 3, FOREST)
end

function SITES.ore(plot)
    return plot.height / 50 + 4 * share_around(plot.column, plot.row, plot.size, 3, ROCK)
end

function SITES.beach(plot)
    return 0.2 + 4 * share_around(plot.column, plot.row, plot.size, 3, BEACH)
end

---How well a square suits a kind of site, from 0 to 1.
---@param site string?
---@param column integer
---@param row integer
---@param size integer
---@return number
function land.quality(site, column, row, size)
    local cell = land.cell(column + math.floor(size / 2), row + math.floor(size / 2))
    if not site or not cell then
        return 1
    end
    local plot = { column = column, row = row, size = size }
    plot.rain, plot.height = rains:byte(cell) / 100, height_of(cell)
    return reel.clamp(SITES[site](plot), 0, 1)
end

---Makes walkers go around a building, or lets them cross its site again.
---@param building Building
---@param is_blocked boolean
function land.block(building, is_blocked)
    for row = building.row, building.row + building.size - 1 do
        for column = building.column, building.column + building.size - 1 do
            local point = { land.edge(column + 0.5), 0, land.edge(row + 0.5) }
            grid:fill(point, point, is_blocked and 0 or costs:byte(row * SIDE + column + 1))
        end
    end
end

---@param x number
---@param z number
---@return boolean
function land.is_walkable(x, z)
    return grid:cost_at { x, 0, z } > 0
end

---@param from reel.vec3
---@param to reel.vec3
---@return reel.vec3[] corners
function land.route(from, to)
    return grid:route(from, to)
end

return land
