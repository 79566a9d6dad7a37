-- Island: rule five hundred people whom you cannot order about.

local adviser = require("adviser")
local autopilot = require("autopilot")
local camera = require("scene.camera")
local flow = require("flow")
local game = require("rules.game")
local harbour = require("scene.harbour")
local land = require("scene.land")
local scene = require("scene")
local screens = require("screens")
local session = require("session")
local slots = require("screens.slots")
local sounds = require("sounds")

local TOWN_RADIUS = 90

local function pass_on_events()
    for _, event in ipairs(game.events()) do
        scene.notice(event)
        screens.notice(event)
        if session.is_playing then
            adviser.notice(event)
            sounds.notice(event)
        end
        if event.kind == "export" and harbour.send_ship(event.building) and session.is_playing then
            sounds.play("horn")
        end
    end
end

local function listen()
    local focus = camera.focus()
    local closeness = math.min(camera.scale() / 14, 1)
    local is_in_town = focus:distance(camera.palace()) < TOWN_RADIUS
    sounds.tick(game.terrain():height_at(focus.x, focus.z), closeness, is_in_town)
end

function reel.load()
    game.open { terrain = land.LOOK }
    land.open()
    sounds.open()
    adviser.open()
    if reel.is_demo() then
        autopilot.start()
    else
        flow.show_title()
    end
    reel.tick(0)
end

function reel.loaded()
    flow.resume()
end

function reel.tick(dt)
    local pace = session.pace()
    game.tick(dt * pace)
    pass_on_events()
    scene.tick(dt, pace, session.person)
    slots.tick()
    listen()
    if session.is_playing then
        adviser.tick(pace > 0)
    elseif game.state.outcome and session.page == "title" then
        flow.show_title()
    end
end

function reel.draw()
    screens.draw()
end
