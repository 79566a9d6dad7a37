-- Collect the gems. Leave the game running, change SPEED and save: the change shows at once.

local SPEED = 5
local GEM_COUNT = 8
local REACH = 7

---@type reel.entity
local hero
local score = 0

local function place_gem()
    local position = { reel.random(-REACH, REACH), 0.8, reel.random(-REACH, REACH) }
    local rotation = { pitch = 0.6, roll = 0.8 }
    reel.spawn {
        shape = "box",
        size = 0.45,
        position = position,
        rotation = rotation,
        color = "gold",
        tags = "gem",
    }
end

function reel.load()
    reel.spawn { shape = "box", size = { 18, 1, 18 }, position = { y = -0.5 }, color = "#7fae6a" }
    hero = reel.spawn { shape = "capsule", size = { 0.8, 1.6, 0.8 }, color = "#e8643c" }
    hero.position = reel.vec3(0, 0.8, 0)
    reel.camera.set { follow = hero, position = { 0, 7, 10 }, smoothing = 0.5 }
    for _ = 1, GEM_COUNT do
        place_gem()
    end
end

function reel.tick(dt)
    hero:move(reel.camera.steer(reel.input.move()) * SPEED * dt)
    for _, gem in ipairs(reel.find_all("gem")) do
        gem:turn(2 * dt)
        if gem.position:distance(hero.position) < 1 then
            gem:remove()
            score = score + 1
            place_gem()
        end
    end
end

function reel.draw()
    reel.draw_text("Gems: " .. score, { 24, 20 }, { anchor = "top_left", size = 32, outline = 2 })
    reel.draw_text(
        "Move with {+move_y} {-move_x} {-move_y} {+move_x}",
        { 0, -20 },
        { anchor = "bottom", outline = 2 }
    )
end
