-- Keeps what is shown in step with the rules.

local camera = require("scene.camera")
local crowd = require("scene.crowd")
local flora = require("scene.flora")
local harbour = require("scene.harbour")
local rivers = require("scene.rivers")
local town = require("scene.town")

local scene = {}

---Shows the land with nobody on it.
function scene.show_wilderness()
    town.clear()
    crowd.clear()
    harbour.clear()
    flora.rebuild()
    rivers.rebuild()
end

function scene.notice(event)
    local kind = event.kind
    if kind == "started" or kind == "loaded" then
        scene.show_wilderness()
        town.rebuild()
        camera.cut()
    elseif kind == "built" then
        town.raise(event.building)
    elseif kind == "demolished" then
        town.pull_down(event.building)
    elseif kind == "died" or kind == "emigrated" or kind == "jailed" or kind == "released" then
        crowd.forget(event.person)
    elseif kind == "tables" then
        town.repaint()
        crowd.clear()
    end
end

---@param dt number
---@param pace number how fast the island's time runs
---@param watched? integer a person to keep in sight
function scene.tick(dt, pace, watched)
    camera.tick(dt)
    rivers.tick()
    crowd.tick(pace)
    harbour.tick(dt * pace)
    local place, is_outside = crowd.place_of(watched)
    town.reveal(place and is_outside and place + { 0, 1.2, 0 } or nil)
end

return scene
