-- A physics playground with three stars to win: knock down a stack, cross a rope bridge, break
-- into a greenhouse and outwit a see-saw.

local walkthrough = require("walkthrough")
local build_bridge = require("bridge")
local build_greenhouse = require("greenhouse")
local build_islands = require("islands")
local build_seesaw = require("seesaw")
local build_stack = require("stack")
local parts = require("parts")
local player = require("player")

local STARS = 3
local REACH = 1
local PANEL = "#1d2633b8"

local started, result, shows_colliders

function reel.load()
    reel.input.bind("colliders", "key:c pad:y")
    reel.switch_level("playground")
end

function reel.enter_level()
    build_islands()
    build_stack(-9, -2.5)
    build_bridge(-4, 3, 1)
    build_greenhouse(7, -3.2)
    build_seesaw(11.3, 3)
    player.spawn { -6.5, 0, 3.2 }
    started, result = reel.time(), nil
    if reel.is_demo() then
        reel.start(walkthrough)
    end
end

local function sparkle(position)
    for _ = 1, 16 do
        local velocity = { reel.random(-3, 3), reel.random(2, 7), reel.random(-3, 3) }
        local settings = { velocity = velocity, glow = parts.GOLD, collider = { sensor = true } }
        local spark = parts.shape("box", position, 0.16, parts.GOLD, settings)
        reel.tween(spark, { scale = 0 }, 0.8):on_done(function()
            spark:remove()
        end)
    end
end

local function tend_stars()
    local chest = reel.find("hero").position + { 0, 0.7, 0 }
    for _, star in ipairs(reel.find_all("star")) do
        if star.position:distance(chest) < REACH then
            sparkle(star.position)
            star:remove()
            if reel.count("star") == 0 then
                result = ("All three stars in %.1f s"):format(reel.time() - started)
                print(result)
            end
        elseif star.position.y < -1.5 then
            star:teleport { -9, 5, 1 }
            star.velocity = { 0, 0, 0 }
        else
            star.spin = { 0, 2, 0 }
        end
    end
end

function reel.tick(dt)
    player.tick(dt)
    tend_stars()
    if reel.input.pressed("restart") then
        reel.switch_level("playground")
    end
    if reel.input.pressed("colliders") then
        shows_colliders = not shows_colliders
        reel.physics.show(shows_colliders)
    end
end

function reel.draw()
    local left = reel.count("star")
    local score = ("★"):rep(STARS - left) .. ("☆"):rep(left)
    local style =
        { anchor = "top_left", size = 40, color = parts.GOLD, background = PANEL, radius = 10 }
    reel.draw_text(score, { 30, 24 }, style)
    local help = "{move_x} {move_y} walk    {jump} jump    {fire} throw"
        .. "    {restart} restart    {colliders} colliders"
    reel.draw_text(
        help,
        { 0, -20 },
        { anchor = "bottom", size = 19, background = PANEL, radius = 8 }
    )
    reel.draw_circle(reel.input.pointer(), 11, { thickness = 2.5, anchor = "screen" })
    local banner = { anchor = "top", size = result and 44 or 22, background = PANEL, radius = 10 }
    reel.draw_text(result or parts.nearest_star().data.hint, { 0, 30 }, banner)
end
