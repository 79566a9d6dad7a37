-- The sprites of the buildings.

local flora = require("scene.flora")
local game = require("rules.game")
local harbour = require("scene.harbour")
local land = require("scene.land")

-- The cells a side that each model was drawn for.
local SIZES = {
    shack = 1,
    house = 2,
    tenement = 3,
    villa = 3,
    farm = 4,
    fishery = 2,
    sugar_plantation = 4,
    tobacco_plantation = 4,
    coffee_plantation = 4,
    lumber_camp = 2,
    mine = 3,
    distillery = 3,
    cigar_factory = 3,
    hotel = 3,
    dock = 3,
    clinic = 2,
    church = 3,
    pub = 2,
    school = 3,
    college = 3,
    police = 2,
    radio = 2,
    palace = 4,
    office = 2,
}
local VARIANTS = { shack = 2, house = 4, tenement = 3 }

local town = {}

---@type table<integer, reel.entity>
local shown = {}
local warned = {}

---The model of a kind: the one that its table names, or has its name, or else a plain one.
---@param kind string
---@return string
function town.model_of(kind)
    local row = game.tables.buildings[kind]
    local model = row and row.model or kind
    if row and row.model and not SIZES[model] and not warned[model] then
        warned[model] = true
        local cause = "tables/buildings.data:%d: there is no model '%s'%s"
        warn(cause:format(row.place.line, model, reel.suggest(model, SIZES)))
    end
    return SIZES[model] and model or "office"
end

---@param kind string
---@param size integer
---@param id integer picks one of the model's colour schemes
---@return reel.entity
function town.spawn(kind, size, id)
    local model, row = town.model_of(kind), game.tables.buildings[kind]
    local variant = id % (VARIANTS[model] or 1) + 1
    return reel.spawn {
        sprite = ("sprites/%s%s.sprites"):format(model, variant > 1 and "_" .. variant or ""),
        scale = size / SIZES[model],
        color = row and row.color,
    }
end

local function show(building)
    local entity = town.spawn(building.kind, building.size, building.id)
    entity:teleport(land.floor_at(building.position))
    entity.data.building = building.id
    local kind = game.tables.buildings[building.kind]
    if kind and kind.shore then
        harbour.add_pier(building, entity)
    end
    shown[building.id] = entity
    return entity
end

function town.clear()
    for _, entity in pairs(shown) do
        entity:remove()
    end
    shown = {}
end

---Shows every building again, as the tables now have it.
function town.repaint()
    town.clear()
    for _, building in ipairs(game.state.buildings) do
        show(building)
    end
end

function town.rebuild()
    for _, building in ipairs(game.state.buildings) do
        flora.clear(building)
        land.make_yard(building)
    end
    town.repaint()
end

---@param id integer
function town.raise(id)
    local building = game.building(id)
    if not building or shown[id] then
        return
    end
    flora.clear(building)
    land.make_yard(building)
    local entity = show(building)
    local floor = entity.position
    entity:teleport(floor - { 0, 2 + 2 * building.size, 0 })
    reel.tween(entity, { position = floor }, 0.5, "out_cubic"):stop_with(entity)
end

---@param id integer
function town.pull_down(id)
    local entity = shown[id]
    if entity then
        shown[id], entity.data.building = nil, nil
        reel.tween(entity, { position = entity.position - { 0, 14, 0 } }, 0.6, "in_quad")
            :on_done(function()
                entity:remove()
            end)
    end
end

local function fade(id, alpha)
    if shown[id] then
        shown[id].color = shown[id].color:with { a = alpha }
    end
end

local faded

---Lets the player see a point through the building that hides it.
---@param point? reel.vec3
function town.reveal(point)
    fade(faded, 1)
    local forward = reel.camera.forward()
    local entity = point and reel.pick_sprite(point - forward * 60, forward)
    faded = entity and entity.data.building
    fade(faded, 0.4)
end

local lit

---Makes one building glow, or none.
---@param id? integer
---@param glow? string
function town.highlight(id, glow)
    if lit and lit:exists() then
        lit.glow = "black"
    end
    lit = shown[id]
    if lit then
        lit.glow = glow or "#484020"
    end
end

return town
