-- Keeps what is shown in step with the rules.

local camera = require("scene.camera")
local crowd = require("scene.crowd")
local flora = require("scene.flora")
local game = require("rules.game")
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

return scene
