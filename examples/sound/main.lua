-- Sound in 3D, heard at the white post: a car with an engine and a Doppler shift, muffled in its
-- tunnel, and chimes that play a tune. Jump floods the scene, and fire sets off a blast.

local RADIUS = 6
local TUNE, SCALE = { 1, 3, 5, 4, 2, 3, 6, 5 }, { 0, 2, 4, 7, 9, 12 }
local COLORS = { "#ef5b5b", "#f5a03c", "#f4d44d", "#6cc56f", "#4aa8e8", "#9a6fe0" }
local AIR, WATER = { reverb = "hall", reverb_volume = 0.5 }, { reverb = "underwater", muffle = 0.9 }

local car, engine, air, is_flooded
local chimes, angle, beat = {}, -1.9, 0

local function ripple(position, color)
    local ring = reel.spawn {
        shape = "torus",
        size = { 1, 0.08, 1 },
        position = position,
        color = color,
        unlit = true,
        no_shadow = true,
    }
    reel.tween(ring, { scale = { 3.5, 1, 3.5 }, color = reel.color(color, 0) }, 1.2, "out_quad")
    reel.after(1.2, function()
        ring:remove()
    end)
end

local function strike()
    local note = TUNE[beat % #TUNE + 1]
    beat = beat + 1
    chimes[note]:play_sound("chime", { pitch = 2 ^ (SCALE[note] / 12) })
    ripple(chimes[note].position, COLORS[note])
end

local function build_scene()
    reel.camera.set { position = { 0, 7.5, 11.5 }, target = { 0, -0.8, 0.3 } }
    reel.fog { start = 18, distance = 70 }
    reel.spawn { shape = "plane", size = 400, color = "#7d9a86" }
    reel.spawn { shape = "cylinder", size = { 14, 0.1, 14 }, color = "#565b66" }
    reel.spawn { shape = "cylinder", size = { 10, 0.2, 10 }, color = "#e3d5b8" }
    for arch = -2, 2 do
        local turn = arch * 0.16
        local position = { RADIUS * math.sin(turn), 0, -RADIUS * math.cos(turn) }
        local rotation = { yaw = -turn, roll = math.pi / 2 }
        reel.spawn {
            shape = "torus",
            size = { 4, 0.8, 4 },
            position = position,
            rotation = rotation,
            color = "#c9805c",
        }
    end
    for note, color in ipairs(COLORS) do
        local size, position = { 0.45, 2.6 - note * 0.25, 0.45 }, { note - 3.5, 1.3 - note / 8, -1 }
        chimes[note] =
            reel.spawn { shape = "capsule", size = size, position = position, color = color }
    end
    car = reel.spawn { shape = "box", size = { 0.9, 0.4, 1.8 }, color = "#e8483f" }
    reel.spawn {
        shape = "box",
        size = { 0.75, 0.35, 0.9 },
        position = { 0, 0.35, -0.15 },
        color = "#27313f",
        parent = car,
    }
    for _, z in ipairs { -0.55, 0.55 } do
        local position, rotation = { 0, -0.1, z }, { roll = math.pi / 2 }
        reel.spawn {
            shape = "cylinder",
            size = { 0.45, 1.1, 0.45 },
            position = position,
            rotation = rotation,
            color = "#1c1e24",
            parent = car,
        }
    end
end

function reel.load()
    build_scene()
    reel.sound.listen(
        reel.spawn { shape = "capsule", size = { 0.6, 1.4, 0.6 }, position = { 0, 0.8, 3 } }
    )

    reel.sound.define("engine", {
        wave = "saw",
        frequency = 60,
        hold = 1,
        loop = true,
        low_pass = 3000,
        tremolo = 0.4,
        waver_rate = 30,
        volume = 0.3,
    })
    reel.sound.define_layers("chime", {
        { frequency = 523, decay = 1.5, volume = 0.3 },
        { frequency = 523 * 2.76, decay = 0.6, volume = 0.1 },
    })
    air = reel.sound.add_zone(AIR)
    reel.sound.add_zone { position = { 0, 0, -RADIUS }, size = { 5, 4, 4 }, walls = 1 }
    engine = car:play_sound("engine", { loop = true, radius = 3, doppler = 3 })
    reel.every(0.3, strike)
end

function reel.tick(dt)
    local speed = 1.1 + 0.5 * math.sin(reel.time())
    angle = angle + speed * dt
    car.position = { RADIUS * math.sin(angle), 0.35, RADIUS * math.cos(angle) }
    car.rotation = { yaw = angle + math.pi / 2 }
    engine.pitch = 0.5 + speed

    if reel.input.pressed("fire") then
        reel.sound.play_at("synth:explosion", { -4, 0.3, 2 }, { vary = 0.2 })
        ripple({ -4, 0.3, 2 }, "orange")
    end
    if reel.input.pressed("jump") then
        reel.sound.play("synth:splash", { bus = "interface" })
        is_flooded = not is_flooded
        air:set(is_flooded and WATER or AIR)
    end
end

function reel.draw()
    if is_flooded then
        reel.draw_fill { color = "#1f6fb080" }
    end
    local look = {
        anchor = "bottom",
        align = "center",
        background = "#18202cb0",
        padding = { 16, 8 },
        radius = 12,
    }
    reel.draw_text("{jump}: under water     {fire}: blast", { 0, -44 }, look)
end
