-- The buildings: where they fit, putting them up, and pulling them down.

local folk = require("rules.folk")
local land = require("rules.land")
local news = require("rules.news")
local state = require("rules.state")
local tables = require("rules.tables")

-- In metres: how far pollution carries, and how far off a site must be to lose all its worth.
local POLLUTION_REACH, SITE_REACH = 70, 500
-- Where the land matters, one cell in this many is tried.
local CHOOSY_STRIDE = 5

local town = {}

-- These follow from `state.buildings`.
local by_id, by_cell, by_use = {}, {}, {}
local NONE = {}

local function mark(building, id)
    for row = building.row, building.row + building.size - 1 do
        for column = building.column, building.column + building.size - 1 do
            by_cell[land.cell(column, row)] = id
        end
    end
    by_id[building.id] = id and building
    land.block(building, id ~= nil)
end

---@param building Building
---@return table kind
function town.kind(building)
    return tables.buildings[building.kind]
end

---@param from { x: number, z: number }
---@param to { x: number, z: number }
---@return number
function town.distance(from, to)
    local dx, dz = to.x - from.x, to.z - from.z
    return math.sqrt(dx * dx + dz * dz)
end

local function list_under(use, building)
    by_use[use] = by_use[use] or {}
    table.insert(by_use[use], building)
end

local function sort_by_use()
    by_use = {}
    for _, building in ipairs(state.buildings) do
        local kind = town.kind(building)
        if kind.serves then
            list_under(kind.serves, building)
        end
        if kind.jobs > 0 then
            list_under("jobs", building)
        end
        if kind.beds > 0 then
            list_under(kind.name == "shack" and "shacks" or "homes", building)
        end
        if kind.pollution ~= 0 then
            list_under("pollution", building)
        end
    end
end

local function pollution_at(place)
    local sum = 0
    for _, source in ipairs(town.all("pollution")) do
        local nearness = math.max(1 - town.distance(source, place) / POLLUTION_REACH, 0)
        sum = sum + nearness * town.kind(source).pollution
    end
    return reel.clamp(sum, -0.4, 1)
end

local function spread_pollution()
    for _, building in ipairs(state.buildings) do
        building.pollution = pollution_at(building)
    end
end

---Takes up `state.buildings`, on land that has just been made or under tables that have changed.
function town.index()
    by_id, by_cell = {}, {}
    for index = #state.buildings, 1, -1 do
        local building = state.buildings[index]
        local kind = town.kind(building)
        folk:resize_place(building.id, kind and { beds = kind.beds, jobs = kind.jobs })
        if kind then
            mark(building, building.id)
        else
            table.remove(state.buildings, index)
        end
    end
    sort_by_use()
    spread_pollution()
end

---@param id integer?
---@return Building?
function town.find(id)
    return by_id[id]
end

---@param column integer
---@param row integer
---@return Building?
function town.at(column, row)
    return by_id[by_cell[land.cell(column, row)]]
end

---@param use string What they serve; or "jobs", "homes", "shacks" or "pollution".
---@return Building[]
function town.all(use)
    return by_use[use] or NONE
end

---What all buildings of a service could do last month.
---@param service string
---@return number
function town.supply(service)
    local sum = 0
    for _, building in ipairs(town.all(service)) do
        sum = sum + building.output
    end
    return sum
end

local function is_crowded(column, row, size)
    for z = row - 1, row + size do
        for x = column - 1, column + size do
            if by_cell[z * land.SIDE + x + 1] then
                return true
            end
        end
    end
    return false
end

---@param kind table
---@param column integer
---@param row integer
---@return "ground"|"shore"|nil
function town.ground_obstacle(kind, column, row)
    if not select(2, land.plot(column, row, kind.size)) then
        return "ground"
    elseif kind.shore and not land.is_shore(column, row, kind.size) then
        return "shore"
    end
end

---@param kind table
---@param column integer
---@param row integer
---@return boolean
function town.fits(kind, column, row)
    return not is_crowded(column, row, kind.size) and not town.ground_obstacle(kind, column, row)
end

---@param kind table
---@param column integer
---@param row integer
---@return reel.vec3
function town.site(kind, column, row)
    local height = land.plot(column, row, kind.size)
    return reel.vec3(land.edge(column + kind.size / 2), height, land.edge(row + kind.size / 2))
end

---A good free site. Fields and dirty work keep out of the middle of town.
---@param kind table
---@return integer? column
---@return integer row
function town.find_site(kind)
    local is_choosy = kind.site ~= nil or kind.pollution > 0.2
    local best, best_column, best_row = -math.huge, nil, 0
    for column, row in land.sites(is_choosy and not kind.shore and CHOOSY_STRIDE or 1) do
        if not by_cell[row * land.SIDE + column + 1] and town.fits(kind, column, row) then
            if not is_choosy then
                return column, row
            end
            local distance = town.distance(land.start, town.site(kind, column, row))
            if 1 - distance / SITE_REACH < best then
                break
            end
            local worth = land.quality(kind.site, column, row, kind.size)
                - distance / SITE_REACH
                - math.max(1 - distance / POLLUTION_REACH, 0)
            if worth > best then
                best, best_column, best_row = worth, column, row
            end
        end
    end
    return best_column, best_row
end

---Puts up a building, where nothing is in its way.
---@param kind table
---@param column integer
---@param row integer
---@return Building
function town.add(kind, column, row)
    local position = town.site(kind, column, row)
    ---@type Building
    local building = {
        id = folk:add_place { beds = kind.beds, jobs = kind.jobs },
        kind = kind.name,
        column = column,
        row = row,
        size = kind.size,
        position = position,
        x = position.x,
        z = position.z,
        quality = land.quality(kind.site, column, row, kind.size),
        effort = 0,
        staffing = 0,
        output = 0,
        capacity = 0,
        unfilled = 0,
        pollution = pollution_at(position),
        cover = 0,
    }
    table.insert(state.buildings, building)
    mark(building, building.id)
    sort_by_use()
    if kind.pollution ~= 0 then
        spread_pollution()
    end
    news.report("built", reel.tr("Built: {building}", { building = kind.label }), {
        building = building.id,
    })
    return building
end

---Those who lived or worked there look for somewhere else in their next turn.
---@param building Building
function town.remove(building)
    local kind = town.kind(building)
    for index, other in ipairs(state.buildings) do
        if other == building then
            table.remove(state.buildings, index)
        end
    end
    folk:resize_place(building.id)
    mark(building, nil)
    sort_by_use()
    if kind.pollution ~= 0 then
        spread_pollution()
    end
    news.report("demolished", reel.tr("Gone: {building}", { building = kind.label }), {
        building = building.id,
    })
end

return town
