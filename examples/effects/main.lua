-- The built-in effects at dusk: a camp fire, a grinder's sparks, and rockets that light their way,
-- blow up, shake the camera and scorch the ground.

local LAUNCHER = reel.vec3(-7, 1.2, 3)

local function block(size, position, color)
    reel.spawn { shape = "box", size = size, position = position, color = color, body = "static" }
end

local function camp_fire(place)
    for index = 1, 9 do
        local around = reel.vec2(0.62, 0):rotated(index * 0.7)
        local position = place + { around.x, 0.05, around.y }
        reel.spawn {
            shape = "sphere",
            size = { 0.32, 0.22, 0.3 },
            position = position,
            color = "#77726c",
        }
    end
    for index = 1, 3 do
        reel.spawn {
            shape = "cylinder",
            size = { 0.13, 0.9, 0.13 },
            position = place + { 0, 0.1, 0 },
            rotation = { yaw = index * 2.1, pitch = 1.4 },
            color = "#3a2418",
        }
    end
    reel.effect.play("builtin:fire", place, { head_start = 4 })
end

local function launch(target)
    local heading = (target - LAUNCHER):normalized()
    local rocket = reel.spawn {
        shape = "sphere",
        size = 0.2,
        color = "#c9ccd2",
        no_shadow = true,
        position = LAUNCHER,
        velocity = heading * 13,
        physics = { gravity_scale = 0 },
    }
    rocket:play_effect("builtin:rocket_trail", { direction = -heading })
    reel.effect.play("builtin:muzzle_flash", LAUNCHER, { direction = heading, scale = 2 })
    rocket:on_touch(function(_, contact)
        reel.effect.play("builtin:explosion", contact.point, { direction = contact.normal })
        reel.physics.explode { position = contact.point, radius = 4 }
        rocket:remove()
    end)
end

function reel.load()
    reel.camera.set { position = { 0, 2.6, 8.5 }, target = { 0, 1.5, 0 } }
    reel.sun { direction = { 0.7, -0.22, 0.4 }, color = "#ffb080", intensity = 0.4 }
    reel.sky { top = "#1a2750", horizon = "#8a6a78", ground = "#3a3540", light = 1.3 }
    reel.fog { start = 12, distance = 70 }
    reel.bloom {}
    block({ 300, 1, 300 }, { 0, -0.5, 0 }, "#7a7468")
    for tree = -14, 14 do
        local size = { 3, reel.random(4, 8), 3 }
        local position = { tree * 2.2, size[2] / 2, reel.random(-22, -15) }
        reel.spawn { shape = "cone", size = size, position = position, color = "#24443a" }
    end
    for crate = 0, 5 do
        local position = { 3.6 + crate % 3 * 0.8, 0.35 + math.floor(crate / 3) * 0.7, -3.6 }
        reel.spawn { shape = "box", size = 0.7, position = position, color = "#b0804a", mass = 15 }
    end
    camp_fire(reel.vec3(-2.6, 0, 2.6))
    block({ 0.6, 0.7, 0.6 }, { 3.6, 0.35, 3 }, "#4d5560")
    reel.effect.play("builtin:sparks", { 3.4, 0.75, 3 }, { direction = { -1, 0.8, 0 } })
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    local hit = reel.physics.raycast(ray.origin, ray.origin + ray.direction * 100)
    if hit and reel.input.pressed("fire") then
        launch(hit.point)
    end
end

function reel.draw()
    reel.draw_text("{fire} launches a rocket", { 0, -14 }, { anchor = "bottom", size = 22 })
end

function reel.demo()
    local target = ({ [48] = { 2.6, 0, -3 }, [86] = { 1, 0, -9 } })[reel.ticks() % 240]
    if target then
        reel.input.point(reel.camera.project(target) or { 0, 0 })
        reel.input.tap("fire")
    end
end
