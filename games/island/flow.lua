-- Going between the title and a game.

local adviser = require("adviser")
local camera = require("scene.camera")
local game = require("rules.game")
local news = require("screens.news")
local session = require("session")

local TITLE_ISLAND = "landfall"

local flow = {}

---What the game was started from: a scenario's name or a sandbox's settings.
local start = reel.save.keep("start", {})

function flow.show_title()
    reel.dialogue.stop()
    if not game.start(TITLE_ISLAND) then
        game.start {}
    end
    session.reset(false)
    camera.look_at(camera.palace(), 3, reel.vec2(200, 0))
end

---@param choice string|table
---@return boolean has_started
function flow.play(choice)
    local is_started, problem = game.start(choice)
    if not is_started then
        news.answer(false, problem)
        return false
    end
    start.choice = choice
    session.reset(true)
    camera.go_home()
    adviser.welcome()
    return true
end

function flow.restart()
    flow.play(start.choice)
end

function flow.resume()
    game.loaded()
    session.reset(true)
    session.is_held = true
end

return flow
