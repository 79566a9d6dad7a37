-- The mixer: the legs strafe in a blend space while the torso aims from blended poses, recoil is an
-- additive layer, and a leap has root motion. Edit ranger.mixer while it runs.

local hero, drone
local prints = {}

function reel.load()
    reel.fog { start = 14, distance = 60 }
    reel.spawn { shape = "plane", size = 400, color = "#cdb98f", body = "static" }
    for index = 1, 9 do
        local angle, height = index * 0.7, 0.8 + index % 3 * 0.7
        reel.spawn {
            shape = "cylinder",
            size = { 0.9, height, 0.9 },
            position = { 8 * math.sin(angle), height / 2, 8 * math.cos(angle) },
            color = "#a8674a",
            body = "static",
        }
    end
    drone = reel.spawn { shape = "sphere", size = 0.3, color = "#2f8fe0", glow = "#1060c0" }
    reel.spawn { shape = "torus", size = { 0.6, 0.06, 0.6 }, parent = drone, color = "#f4f1ea" }
    hero = reel.spawn { model = "ranger.glb", position = { -2.8, 0, -0.8 }, character = {} }
    hero:load_mixer("ranger.mixer")
    reel.camera.set { follow = hero, position = { 0.4, 2, 4.4 }, target = { 0.9, 1.1, 0 } }
end

local function leave_print()
    local left, right = hero:node_position("left_foot"), hero:node_position("right_foot")
    local foot = left.y < right.y and left or right
    prints[#prints + 1] = reel.spawn {
        shape = "cylinder",
        size = { 0.14, 0.01, 0.28 },
        position = { foot.x, 0, foot.z },
        rotation = hero.rotation,
        color = "#a8946c",
    }
    if #prints > 16 then
        table.remove(prints, 1):remove()
    end
end

function reel.tick(dt)
    local time = reel.time()
    drone.position = { 0.8 + 1.5 * math.sin(time * 0.6), 1.9 + 0.3 * math.sin(time), 0.5 }
    local angles = hero:angles_to(drone.position)
    if hero:clip() == "Move" then
        hero:walk(reel.camera.steer(reel.input.move()) * (reel.input.down("run") and 5 or 1.4))
        -- The body turns only when the torso runs out of twist.
        hero:turn((angles.x - reel.clamp(angles.x, -0.6, 0.6)) * 8 * dt)
    end

    local velocity = hero.rotation:inverse() * hero.velocity
    hero:set_mix("left", velocity.x)
    hero:set_mix("ahead", velocity.z)
    hero:set_mix("yaw", angles.x)
    hero:set_mix("pitch", angles.y)
    hero:set_mix_flag("fire", reel.input.pressed("fire"))
    hero:set_mix_flag("leap", reel.input.pressed("jump"))
    -- The poses come close, and this makes the barrel exact.
    hero:aim("chest", drone.position, { eye = "RightGrip", axis = { 0, -1, 0 }, limit = 0.4 })
    if hero:clip_event("step") then
        leave_print()
    end
end

function reel.draw()
    if hero:clip_status("recoil").motion == "Shoot" then
        local muzzle = hero:node_rotation("RightGrip") * reel.vec3(0, -0.58, 0.085)
        reel.debug_line(hero:node_position("RightGrip") + muzzle, drone.position, "#fff2a8")
    end
    local style = { anchor = "bottom", background = "#1d2633b0", radius = 8 }
    local help = "{move_x} {move_y} strafe    {run} run    {fire} shoot    {jump} leap"
    reel.draw_text(help, { 0, -24 }, style)
end

function reel.demo()
    local angle = reel.time() * 0.7 - 0.6
    reel.input.hold("move_x", math.cos(angle))
    reel.input.hold("move_y", math.sin(angle) * 0.5)
    if reel.ticks() % 38 == 0 then
        reel.input.tap("fire")
    elseif reel.ticks() % 300 == 0 then
        reel.input.tap("jump")
    end
end
