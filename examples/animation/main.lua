-- Clips and cross-fades. The runner fades between standing, walking and running, and can cheer with
-- the upper body while the legs go on. The torch is attached to a hand, and heads turn to follow.

local WALK_SPEED, RUN_SPEED = 1.4, 5
local hero
local speed = 0
local onlookers = {}

local function athlete(shirt, position)
    local entity = reel.spawn { model = "athlete.glb", position = position }
    entity:tint_node("Shirt", shirt)
    return entity
end

local function play_to_the_end(entity, clip)
    entity:play(clip, { once = true, speed = 0.8 })
    reel.wait_until(function()
        return entity:clip_finished()
    end)
end

local function keep_fainting(entity)
    while true do
        entity:play("Idle")
        reel.wait(1.5)
        play_to_the_end(entity, "KnockDown")
        play_to_the_end(entity, "GetUp")
    end
end

local function puff(position)
    local dust = reel.spawn { shape = "sphere", size = 0.2, position = position, color = "#f3e3cf" }
    reel.tween(dust, { scale = 0, position = position + { 0, 0.3, 0 } }, 0.6):on_done(function()
        dust:remove()
    end)
end

function reel.load()
    reel.camera.set { position = { 0, 2.4, 7 }, target = { 0, 0.9, 0 }, fov = 0.7 }
    reel.fog { start = 12, distance = 60 }
    reel.spawn { shape = "plane", size = 400, color = "#6f9c5e" }
    reel.spawn { shape = "box", size = { 99, 0.004, 3.6 }, position = { z = 1 }, color = "#c2664a" }
    for lane = -1, 2 do
        reel.spawn { shape = "box", size = { 99, 0.01, 0.06 }, position = { z = 0.4 + lane * 1.2 } }
    end

    for index, shirt in ipairs { "#f2b33d", "#4fa3d9", "#8f6bd1", "#3fb98f", "#ef7fa8" } do
        onlookers[index] = athlete(shirt, { (index - 3) * 1.7, 0, -1.8 })
        onlookers[index]:play(index % 2 == 0 and "Cheer" or "Idle", { start = index * 0.3 })
    end
    reel.start(keep_fainting, onlookers[5])

    hero = athlete("#e2483d", { -4.3, 0, 1 })
    local torch =
        reel.spawn { parent = hero, parent_node = "RightGrip", rotation = { pitch = 2.2 } }
    reel.spawn { parent = torch, shape = "cylinder", size = { 0.05, 0.4, 0.05 }, color = "gold" }
    reel.spawn {
        parent = torch,
        shape = "cone",
        size = { 0.13, 0.26, 0.13 },
        position = { y = 0.33 },
        color = "orange",
        glow = "#ff7a1a",
    }
end

function reel.tick(dt)
    local way = reel.camera.steer(reel.input.move())
    local top_speed = reel.input.down("run") and RUN_SPEED or WALK_SPEED
    speed = reel.approach(speed, way:length() * top_speed, 12 * dt)
    hero:face(way, 10 * dt)
    hero:move(hero:forward() * speed * dt)

    -- Matching a clip's speed to the ground keeps the feet from sliding.
    if speed > 2.5 then
        hero:play("Run", { speed = speed / RUN_SPEED })
    elseif speed > 0.1 then
        hero:play("Walk", { speed = speed / WALK_SPEED })
    else
        hero:play("Idle")
    end
    if reel.input.down("fire") then
        hero:play_part("Chest", "Cheer")
    else
        hero:stop_part("Chest")
    end
    for foot, time in pairs { LeftFoot = 0, RightFoot = hero:clip_length() / 2 } do
        if hero:clip() == "Run" and hero:clip_passed(time) then
            puff(hero:node_position(foot))
        end
    end

    for _, onlooker in ipairs(onlookers) do
        local towards = hero.position - onlooker.position
        local yaw = reel.clamp(math.atan(towards.x, towards.z), -1.1, 1.1)
        onlooker:twist_node("Head", { yaw = yaw })
    end
end

function reel.draw()
    local help = "Move about. Hold {run} to run and {fire} to cheer."
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

function reel.demo()
    local time = reel.time() % 8
    reel.input.hold("move_x", time % 4 > 2.5 and 0 or time < 4 and 1 or -1)
    reel.input.hold("run", time % 4 > 1.3 and 1 or 0)
    reel.input.hold("fire", time > 2.5 and time < 6 and 1 or 0)
end
