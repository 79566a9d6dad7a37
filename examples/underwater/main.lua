-- Under water: fog, dull sound, the surface from below, and a blast that gives bubbles in place of
-- fire. The camera can rise through the surface.

local CORALS = { "#ff7a6b", "#ffb347", "#c77dff" }
local height = -1.9

local function plant_reef()
    for index = 1, 40 do
        local size = reel.vec3(1.3, 0.9, 1.1) * reel.random(0.5, 1.8)
        local place = reel.vec3(reel.random(-9, 9), -3.1, reel.random(-9, 0))
        reel.spawn { shape = "sphere", size = size, position = place, color = "#8b8f94" }
        for _ = 1, 3 do
            reel.spawn {
                shape = "capsule",
                size = { 0.14, reel.random(0.7, 1.3), 0.14 },
                position = place + { reel.random(-0.3, 0.3), size.y / 2, reel.random(0, 0.4) },
                rotation = { roll = reel.random(-0.6, 0.6) },
                color = CORALS[index % #CORALS + 1],
            }
        end
    end
end

function reel.load()
    local sand = { 400, 1, 400 }
    reel.spawn {
        shape = "box",
        size = sand,
        position = { 0, -3.5, 0 },
        color = "#e8d6a8",
        body = "static",
    }
    local water = { color = "#1479a0", tint = "#ebfafc", visibility = 32, waves = 0.12 }
    reel.spawn { size = { 400, 3.5, 400 }, position = { 0, -1.75, 0 }, water = water }
    reel.spawn { shape = "box", position = { 1.6, 0.4, 0.4 }, color = "#c8955a", mass = 600 }
    plant_reef()
    reel.effect.play("builtin:bubbles", { -2, -3, 1 }, { head_start = 5 })
    reel.bloom {}
end

function reel.tick(dt)
    height = reel.clamp(height + reel.input.axis("move_y") * 2 * dt, -2.6, 2)
    reel.camera.set { position = { 0, height, 5 }, target = { 0, -1.3, -1 }, fov = 1.1 }
    if reel.input.pressed("fire") then
        reel.effect.play("builtin:explosion", { 0.2, -3, 0 }, { scale = 0.7 })
    end
end

function reel.draw()
    local help = "{move_y} rises and dives, {fire} sets off a charge"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end

function reel.demo()
    if reel.ticks() % 300 == 90 then
        reel.input.tap("fire")
    end
end
