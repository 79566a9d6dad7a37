-- What the pointer does on the island itself: selects, builds and demolishes.

local camera = require("scene.camera")
local crowd = require("scene.crowd")
local game = require("rules.game")
local kit = require("screens.kit")
local land = require("scene.land")
local news = require("screens.news")
local session = require("session")
local sounds = require("sounds")
local style = require("screens.style")
local town = require("scene.town")

local PERSON_REACH, DRAG_REACH = 18, 6

local hands = {}

---@type reel.entity?
local ghost
local right_pressed_at = reel.vec2(0, 0)

---@return integer? person, integer? building
local function pointed_sprite()
    local ray = reel.camera.ray(reel.input.pointer())
    local entity = reel.pick_sprite(ray.origin, ray.direction)
    if entity then
        return entity.data.person, entity.data.building
    end
end

local function pointed_building()
    local _, id = pointed_sprite()
    local standing = not id and game.building_at(game.cell_at(camera.pointed_ground()))
    return id or standing and standing.id or nil
end

local function select_pointed()
    local person, building = pointed_sprite()
    person = person or not building and crowd.nearest(reel.input.pointer(), PERSON_REACH) or nil
    session.select(person, not person and pointed_building() or nil)
    kit.rewind_list("about")
    kit.rewind_list("inside")
    if session.person or session.building then
        sounds.play("click")
    end
end

local function outline(floor, size, color)
    local half, corners = size * game.CELL / 2, {}
    for index, way in ipairs { { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 }, { -1, 0, 1 } } do
        corners[index] = reel.camera.project(floor + reel.vec3(way) * half)
    end
    reel.draw_polygon(corners, { color = color, thickness = 3 })
end

local function plan(kind)
    local middle = (kind.size - 1) * game.CELL / 2
    local column, row = game.cell_at(camera.pointed_ground() - { middle, 0, middle })
    local is_allowed, reason, quality = game.can_build(kind.name, column, row)
    local floor = land.floor_at(game.site(kind.name, column, row))
    ghost = town.spawn(kind.name, kind.size, 0)
    ghost:teleport(floor + { 0, 0.6, 0 })
    ghost.color = is_allowed and "#ffffffd0" or "#ff6050a0"
    outline(floor, kind.size, is_allowed and style.WHITE or style.BAD)
    local price = kind.label .. "  " .. style.money(kind.cost)
    local above = reel.camera.project(floor + { 0, 6 + 2 * kind.size, 0 })
    if not is_allowed then
        kit.tip(reason, above)
    elseif quality and quality < 1 then
        kit.tip(
            price .. "\n" .. reel.tr("Yield here: {share}", { share = style.share(quality) }),
            above
        )
    else
        kit.tip(price, above)
    end
    if kit.take_click() then
        news.answer(game.build(kind.name, column, row))
    end
end

---@param id integer
function hands.demolish(id)
    local is_done, reason = game.demolish(id)
    news.answer(is_done, reason)
    if is_done then
        sounds.play("rubble")
    end
end

local function demolish()
    local id = pointed_building()
    town.highlight(id, "#a02010")
    kit.tip(reel.tr("Click a building to demolish it."))
    if id and kit.take_click() then
        hands.demolish(id)
    end
end

---A right click that is no drag puts down what the player holds.
local function watch_right_button()
    local pointer = reel.input.pointer()
    if reel.input.pressed("mouse:right") then
        right_pressed_at = pointer
    end
    if reel.input.released("mouse:right") and pointer:distance(right_pressed_at) < DRAG_REACH then
        hands.put_down()
    end
end

---Lets go of the tool, or else closes the tray, or else the selection.
---@return boolean had_any
function hands.put_down()
    if session.tool then
        session.tool = nil
    elseif session.group then
        session.group = nil
    elseif session.person or session.building then
        session.select()
    else
        return false
    end
    return true
end

function hands.rest()
    if ghost then
        ghost:remove()
    end
    ghost = nil
    town.highlight(session.building)
end

---Call it after the panels, which have the first claim on a click.
function hands.work()
    watch_right_button()
    local kind = session.tool and game.tables.buildings[session.tool]
    if kit.is_covered then
        return
    elseif kind then
        plan(kind)
    elseif session.tool == "demolish" then
        demolish()
    elseif kit.take_click() then
        select_pointed()
    end
end

return hands
