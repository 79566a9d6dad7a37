-- Plays the game through under --demo, with the same controls as a player.

local parts = require("parts")

local function steer(way)
    local push = way:limited(1)
    reel.input.hold("move_x", push.x)
    reel.input.hold("move_y", -push.z)
end

local function walk_to(hero, x, z)
    local goal = reel.vec3(x, 0, z)
    repeat
        local way = (goal - hero.position):with { y = 0 }
        steer(way * 3)
        reel.wait()
    until way:length() < 0.2
    steer(reel.vec3(0))
end

local function throw_at(point)
    reel.input.point(reel.camera.project(point) or { 0, 0 })
    reel.input.tap("fire")
    reel.wait(0.25)
end

local function chase_nearest_star(hero)
    local star = parts.nearest_star()
    while star:exists() do
        local way = (star.position - hero.position):with { y = 0 }
        steer(way)
        if hero:footing().wall or way:length() < 0.9 then
            reel.input.tap("jump")
        end
        reel.wait()
    end
    steer(reel.vec3(0))
end

return function()
    local hero = reel.find("hero")
    reel.after(25, function()
        reel.input.tap("restart")
    end)
    reel.wait(0.7)
    throw_at { 5.4, 1.4, -1.6 }
    throw_at { -9.4, 1.8, -2.2 }
    throw_at { -8.6, 1.1, -2.2 }
    throw_at { -9, 2.3, -2.2 }
    reel.wait(1.5)
    chase_nearest_star(hero)

    walk_to(hero, -5, 1)
    walk_to(hero, 7, 1)
    for _, y in ipairs { 1.6, 0.8 } do
        throw_at { 7, y, -1.6 }
    end
    chase_nearest_star(hero)

    walk_to(hero, 7, 0.5)
    walk_to(hero, 12.4, 0.8)
    throw_at(reel.find("target").position)
    reel.wait(1.5)
    reel.input.tap("jump")
    walk_to(hero, 12.4, 3)
    walk_to(hero, 8.6, 3)
    chase_nearest_star(hero)
end
