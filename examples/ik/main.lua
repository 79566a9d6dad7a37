-- Inverse kinematics: feet follow stairs and slopes, heads follow a firefly, and a hand reaches for
-- it when it comes near. The heads are separate models, and the braid and the aerial jiggle.

local HEADS = { "braided.glb", "robot.glb" }
local hikers = {}
local firefly

local function block(position, size, color, rotation)
    local def = { shape = "box", position = position, size = size, rotation = rotation }
    def.color, def.body = color, "static"
    reel.spawn(def)
end

local function put_on_head(hiker, number)
    if hiker.data.head then
        hiker.data.head:remove()
    end
    hiker.data.number = number
    hiker.data.head = hiker:wear(HEADS[number])
    hiker.data.head:jiggle("Spring1", { frequency = 1.5 + number, pull = { 0, -3, 0 } })
end

local function add_hiker(position, yaw, head, clip)
    local hiker = reel.spawn { model = "hiker.glb", position = position, rotation = { yaw = yaw } }
    hiker:play(clip)
    hiker:plant_feet()
    put_on_head(hiker, head)
    hikers[#hikers + 1] = hiker
    return hiker
end

function reel.load()
    reel.fog { start = 14, distance = 60 }
    reel.spawn { shape = "plane", size = 400, color = "#8fae8b", body = "static" }
    for step = 1, 4 do
        local color = step % 2 == 0 and "#d6c7a5" or "#e8dfcb"
        block({ -0.85 - 0.4 * step, step * 0.11, 0.4 }, { 0.4, step * 0.22, 1.6 }, color)
    end
    block({ 1.5, 0, 0.5 }, { 2.6, 0.4, 1.6 }, "#c9825a", { roll = 0.42 })
    reel.spawn {
        shape = "sphere",
        size = 12,
        position = { 0, -5.2, -3.2 },
        color = "#7aa273",
        body = "static",
    }
    add_hiker({ -1.45, 0.33, 0.5 }, 0.1, 1, "Idle")
    add_hiker({ 1.3, 0.13, 0.6 }, -0.1, 2, "Idle")
    add_hiker({ 0, 0, 0 }, 0, 1, "Walk"):tint_node("Shirt", "#70c8ff")
    firefly = reel.spawn { shape = "sphere", size = 0.09, color = "#fff2a8", glow = "#ffd040" }
    reel.camera.set { position = { 0.3, 1.9, 4.6 }, target = { 0, 1.15, 0 } }
end

-- Goes round the hill at about the pace of the clip, with its origin on the ground.
local function stroll(hiker, time)
    local angle = time * 0.85 - 1.2
    local x, z = 1.9 * math.sin(angle), 1.1 * math.cos(angle) - 2.8
    local ground = assert(reel.physics.raycast({ x, 3, z }, { x, -1, z }))
    hiker:face { x - hiker.position.x, 0, z - hiker.position.z }
    hiker.position = ground.point
end

function reel.tick()
    local time = reel.time()
    firefly.position = { 1.3 * math.cos(time * 1.2), 1.75 + 0.2 * math.sin(time * 3), 0.85 }
    local place = firefly.position
    stroll(hikers[3], time)
    for _, hiker in ipairs(hikers) do
        hiker:aim("head", place)
        local hand = hiker.position.x < 0 and "left_hand" or "right_hand"
        if (hiker:node_position("chest") - place):length() < 0.9 then
            hiker:reach(hand, place - reel.vec3(0, 0.12, 0.08), { fade = 0.35 })
        else
            hiker:release(hand)
        end
        if reel.input.pressed("use") then
            put_on_head(hiker, hiker.data.number % #HEADS + 1)
        end
    end
end

function reel.draw()
    local style = { anchor = "bottom", background = "#1d2633b0", radius = 8 }
    reel.draw_text("{use} swap heads", { 0, -24 }, style)
end

function reel.demo()
    if reel.ticks() % 240 == 0 then
        reel.input.tap("use")
    end
end
