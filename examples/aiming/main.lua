-- Aiming: a ring of drones circles ahead and dives at the turret. The crosshair finds what is under
-- the pointer and locks on to drones; the ring closes up when one falls.

local turret, ring

local function build_range()
    reel.spawn { shape = "plane", size = 900, color = "#c9a777", body = "static" }
    for index = 1, 14 do
        local side = index % 2 == 0 and 1 or -1
        local height = reel.random(4, 12)
        reel.spawn {
            shape = "box",
            size = { reel.random(4, 7), height, reel.random(4, 7) },
            position = { side * reel.random(15, 24), height / 2, -6 * index },
            rotation = { yaw = reel.random(0, 1.5) },
            color = "#a8694a",
            body = "static",
        }
    end
    turret =
        reel.spawn { shape = "sphere", size = 1.4, position = { 0, 0.7, 0 }, color = "#3f4c5c" }
    local barrel = { shape = "box", size = { 0.25, 0.25, 1.6 }, color = "#e9edf2", parent = turret }
    reel.spawn(barrel).position = { 0, 0, 1 }
end

local function add_drone()
    local drone = reel.spawn {
        shape = "sphere",
        size = 1.3,
        position = { reel.random(-30, 30), 30, -70 },
        color = "#d8483a",
        tags = "drone",
        data = { health = 1 },
    }
    reel.spawn { shape = "box", size = { 2.4, 0.14, 0.8 }, color = "#2c3344", parent = drone }
    local eye = { shape = "sphere", size = 0.55, color = "black", glow = "#ffe14a", parent = drone }
    reel.spawn(eye).position = { 0, 0, 0.48 }
    drone:join_flock(ring)
end

function reel.load()
    reel.camera.set { position = { 3, 3.4, 10 }, target = { 0, 3.5, -30 } }
    reel.fog { start = 40, distance = 220 }
    build_range()
    local sway = { { -4, 0, 0 }, { 0, 1, -4 }, { 4, 0, 0 }, { 0, -1, 4 } }
    ring = reel.flock.create_ring {
        radius = 5.5,
        spin = 0.4,
        course = { target = turret, offset = { 0, 8, -26 }, path = sway, speed = 2 },
    }
    for _ = 1, 9 do
        add_drone()
    end
    reel.every(3, function()
        local drones = ring:members()
        if #drones > 0 then
            drones[reel.random_int(1, #drones)]:dive(turret, { speed = 18 })
        end
    end)
    reel.aim.set_crosshair { gun = turret, pick = { targets = "drone", depth = 60 } }
end

function reel.tick(dt)
    local pick = reel.aim.crosshair().pick
    turret:face(pick.point - turret.position, 6 * dt)
    local drone = pick.is_target and reel.input.down("fire") and pick.entity
    if drone then
        drone.data.health = drone.data.health - 0.6 * dt
        if drone.data.health <= 0 then
            drone:remove()
            reel.after(5, add_drone)
        end
    end
    for _, dive in ipairs(reel.flock.dives()) do
        if dive.hit then
            turret.glow = "#ff5030"
            reel.tween(turret, { glow = "black" }, 0.6)
        end
    end
end

function reel.draw()
    local locked = reel.aim.crosshair().locked
    if locked then
        local health = { amount = locked.data.health, color = "#5be37d" }
        reel.aim.draw_box(locked, { bars = { health } })
    end
    reel.aim.draw_crosshair { radius = 0.6 }
    reel.aim.draw_radar { center = turret, range = 45, blips = { { tag = "drone" } } }
    reel.draw_text("{fire} shoots", { 24, 676 }, { size = 20, outline = 2 })
end

function reel.demo()
    local drone = ring:members()[1]
    local point = drone and reel.camera.project(drone.position)
    if point then
        reel.input.point(point + reel.vec2(6, 4))
        reel.input.hold("fire")
    end
end
