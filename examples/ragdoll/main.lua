-- Ragdolls. Each stuntman runs off the stairs, flails, breaks his fall, lies still and gets up. The
-- one who stands flinches when the pointer hits him, and falls at the third blow.

local function block(position, size, color)
    reel.spawn { shape = "box", position = position, size = size, color = color, body = "static" }
end

local function stuntman(shirt, position)
    local man = reel.spawn { model = "stuntman.glb", position = position, character = {} }
    man:tint_node("Shirt", shirt)
    man:play("Idle")
    man.data.blows = 0
    man:on_rest(function()
        man:get_up()
    end)
    return man
end

local function keep_diving(man, start, delay)
    reel.wait(delay)
    while true do
        man.rotation = { yaw = math.pi / 2 }
        man:teleport(start)
        man:play("Run")
        while man.position.x < -2.6 and not man:is_down() do
            man:walk { 3.5, 0, 0 }
            reel.wait(0)
        end
        man:ragdoll { impulse = { 50, 60, 0 }, node = "Head" }
        man:play("Idle")
        reel.wait_until(function()
            return not man:is_down()
        end)
        reel.wait(1)
    end
end

function reel.load()
    reel.camera.set { position = { 3, 3.2, 8 }, target = { -0.7, 1.1, 0 }, fov = 0.6 }
    reel.fog { start = 14, distance = 60 }
    reel.spawn { shape = "plane", size = 400, color = "#8fae8b", body = "static" }
    block({ -5.5, 0.8, -0.5 }, { 6, 1.6, 5 }, "#e8dfcb")
    for step = 1, 7 do
        local color = step % 2 == 0 and "#e8dfcb" or "#d6c7a5"
        block({ 0.12 - 0.35 * step, step / 10, -0.5 }, { 0.35, step / 5, 5 }, color)
    end
    for index = 0, 5 do
        local position = { 1.4, 0.25 + index % 2 * 0.5, math.floor(index / 2) * 0.9 - 2.2 }
        reel.spawn { shape = "box", size = 0.5, position = position, color = "#b9824f", mass = 6 }
    end
    for lane, shirt in ipairs { "#f2b33d", "#4fa3d9", "#e2483d" } do
        local start = { -4.6, 1.6, 1.5 * lane - 3.5 }
        reel.start(keep_diving, stuntman(shirt, start), start, 0.55 * lane - 0.55)
    end
    stuntman("#8f6bd1", { 2.6, 0, 1.6 }):play("Aim")
end

function reel.tick()
    local ray = reel.camera.ray(reel.input.pointer())
    local hit = reel.input.pressed("fire")
        and reel.physics.raycast(ray.origin, ray.origin + ray.direction * 50)
    local man = hit and hit.entity
    if hit and man and man.data.blows then
        man.data.blows = man.data.blows + 1
        if man.data.blows % 3 == 0 or man:is_down() then
            man:ragdoll { impulse = ray.direction * 200, point = hit.point }
        else
            man:flinch { impulse = ray.direction * 70, point = hit.point }
        end
    end
end

function reel.draw()
    local style = { anchor = "bottom", background = "#1d2633b0", radius = 8 }
    reel.draw_text("Point at a stuntman and press {fire}", { 0, -24 }, style)
end

function reel.demo()
    reel.input.point(reel.camera.project { 2.6, 1.3, 1.6 } or { 0, 0 })
    if reel.ticks() % 55 == 0 then
        reel.input.tap("fire")
    end
end
