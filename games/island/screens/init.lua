-- Draws whatever is open, and answers the keys.

local adviser = require("adviser")
local almanac = require("screens.almanac")
local camera = require("scene.camera")
local crowd = require("scene.crowd")
local flow = require("flow")
local government = require("screens.government")
local hands = require("screens.hands")
local hud = require("screens.hud")
local inspector = require("screens.inspector")
local kit = require("screens.kit")
local news = require("screens.news")
local sandbox = require("screens.sandbox")
local session = require("session")
local slots = require("screens.slots")
local title = require("screens.title")
local verdicts = require("screens.verdicts")

local PAGES = {
    title = title.draw,
    menu = title.draw_menu,
    scenarios = title.draw_scenarios,
    options = title.draw_options,
    sandbox = sandbox.draw,
    almanac = almanac.draw,
    government = government.draw,
    election = verdicts.draw_election,
    outcome = verdicts.draw_outcome,
    slots = function()
        if slots.draw() then
            title.go_back()
        end
    end,
}

local screens = {}

local function escape()
    local page = session.page
    if not page then
        session.page = not hands.put_down() and "menu" or nil
    elseif page == "sandbox" then
        flow.show_title()
    elseif page == "election" then
        verdicts.close_election()
    elseif page == "options" or page == "slots" or not session.is_playing then
        title.go_back()
    else
        session.page = nil
    end
end

local function read_play_keys()
    local pressed = reel.input.pressed
    for _, page in ipairs { "almanac", "government" } do
        if pressed(page) and (session.page == page or not session.page) then
            session.page = not session.page and page or nil
        end
    end
    if session.page then
        return
    end
    for speed = 1, #session.SPEEDS do
        if pressed("speed_" .. speed) then
            session.speed, session.is_held = speed, false
        end
    end
    if pressed("hold_time") then
        session.is_held = not session.is_held
    elseif pressed("demolish") then
        hud.toggle_demolition()
    elseif pressed("go_home") then
        session.is_following = false
        camera.go_home()
    end
    if camera.steer(not kit.is_covered) then
        session.is_following = false
    end
    local followed = session.is_following and crowd.place_of(session.person)
    if followed then
        camera.look_at(followed)
    end
end

function screens.notice(event)
    if event.kind == "started" or event.kind == "loaded" then
        inspector.forget()
    end
    news.notice(event)
    if session.is_playing then
        verdicts.notice(event)
    end
end

function screens.draw()
    local page = session.page
    kit.begin()
    hands.rest()
    if page ~= "almanac" then
        almanac.forget()
    end
    if session.is_playing then
        kit.listen(not page)
        local series = hud.draw()
        if series then
            almanac.show(series)
        end
        kit.listen(true)
    end
    if page then
        PAGES[page]()
        adviser.draw_subtitle()
    else
        hands.work()
    end
    news.draw_banners()
    kit.finish()
    if reel.input.pressed("pause") then
        escape()
    elseif reel.input.pressed("switch_language") then
        title.switch_language()
    elseif session.is_playing then
        read_play_keys()
    end
end

return screens
