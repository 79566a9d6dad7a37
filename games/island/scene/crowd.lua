-- The citizens in the streets. Each is a stack of tinted sprites, which their depths fit together.

local appearance = require("scene.appearance")
local camera = require("scene.camera")
local game = require("rules.game")

-- People are larger than life, so that they can be told apart.
local SIZE = 1.3
local CLIPS = { walk = "Walk", work = "Work", stand = "Stand", protest = "Cheer" }
-- Those who are out of sight are moved once in this many ticks.
local RARELY = 10
-- In design units: enough for a window of 32 : 9.
local SIGHT_ACROSS, SIGHT_DOWN = 1320, 620
local STALE_DAYS = 360

---@class Figure
---@field entity reel.entity
---@field layers reel.entity[]
---@field dressed_on integer
---@field unit string
---@field clip? string
---@field speed? number
---@field is_shown? boolean
---@field is_near? boolean

local crowd = {}

---@type table<integer, Figure>
local figures = {}

local function dress(id)
    local look = appearance(id)
    local entity = reel.spawn { scale = SIZE * look.scale, hidden = true }
    local layers = {}
    local function wear(name, color)
        if name then
            local sprite = "sprites/folk/" .. name .. ".sprites"
            layers[#layers + 1] = reel.spawn {
                sprite = sprite,
                parent = entity,
                color = color,
                data = { person = id },
            }
        end
    end
    wear(look.is_female and "skirt" or "trousers", look.legs)
    wear(look.is_stout and "shirt_stout" or "shirt", look.shirt)
    wear("skin", look.skin)
    local is_tucked_in = look.hat and look.hair_style and look.hair_style ~= "hair_long"
    wear(is_tucked_in and "hair_short" or look.hair_style, look.hair)
    wear(look.has_beard and "beard", look.hair)
    wear(look.has_glasses and "glasses")
    wear(look.hat, look.hat_color)
    local unit = game.looks(id).unit
    return { entity = entity, layers = layers, dressed_on = game.state.day, unit = unit }
end

---@param id integer
function crowd.forget(id)
    if figures[id] then
        figures[id].entity:remove()
        figures[id] = nil
    end
end

function crowd.clear()
    for id in pairs(figures) do
        crowd.forget(id)
    end
end

---@param figure Figure
local function animate(figure, id, clip, speed)
    if clip ~= figure.clip or speed ~= figure.speed then
        figure.clip, figure.speed = clip, speed
        local how = { speed = speed, time = id * 0.37 % 1 }
        for _, layer in ipairs(figure.layers) do
            layer:play_sprite(clip, how)
        end
    end
end

local function is_outdated(figure, id)
    return game.state.day - figure.dressed_on > STALE_DAYS or game.looks(id).unit ~= figure.unit
end

---@param pace number how fast the island's time runs
function crowd.tick(pace)
    local terrain, ticks, speed = assert(game.terrain()), reel.ticks(), math.min(pace, 2) * 1.5
    local focus_x, _, focus_z = camera.focus():unpack()
    local reach = math.sqrt(2) / camera.scale()
    for _, id in ipairs(game.people()) do
        local figure = figures[id] ---@type Figure?
        if figure and (id + ticks) % 60 == 0 and is_outdated(figure, id) then
            crowd.forget(id)
            figure = nil
        end
        if not figure or figure.is_near or (id + ticks) % RARELY == 0 then
            figure = figure or dress(id)
            figures[id] = figure
            local x, z, heading_x, heading_z, pose = game.whereabouts(id)
            local east, south = x - focus_x, z - focus_z
            figure.is_near = math.abs(east + south) < SIGHT_ACROSS * reach
                and math.abs(south - east) < 2 * SIGHT_DOWN * reach
            local entity, clip = figure.entity, CLIPS[pose]
            if clip then
                local place = reel.vec3(x, math.max(terrain:height_at(x, z), 0) + 0.12, z)
                if figure.is_shown then
                    entity.position = place
                else
                    entity:teleport(place)
                end
                entity:face(reel.vec3(heading_x, 0, heading_z))
                animate(figure, id, clip, speed)
            end
            if figure.is_shown ~= (clip ~= nil) then
                figure.is_shown = clip ~= nil
                entity.visible = figure.is_shown
            end
        end
    end
end

---Where a living person is, and whether that is out of doors.
---@param id? integer
---@return reel.vec3?, boolean?
function crowd.place_of(id)
    if id and figures[id] then
        local x, z, _, _, pose = game.whereabouts(id)
        local ground = assert(game.terrain()):height_at(x, z)
        return reel.vec3(x, math.max(ground, 0), z), pose ~= "inside"
    end
end

---The person out of doors who is nearest to a point of the screen, within `reach`.
---@param point reel.vec2
---@param reach number
---@return integer?
function crowd.nearest(point, reach)
    local nearest
    for id, figure in pairs(figures) do
        local at = figure.is_shown and reel.camera.project(figure.entity.position + { 0, 1.1, 0 })
        if at and at:distance(point) < reach then
            nearest, reach = id, at:distance(point)
        end
    end
    return nearest
end

return crowd
