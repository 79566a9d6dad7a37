-- Effects of your own. Smoke from a file takes the colours of the lamps, pixel by pixel; ribbons
-- follow the lamps; and a fountain of coins, defined in Lua, plays a sprite sheet and bounces.

local COLORS = { "#ff4a3a", "#3aa0ff", "#58f08a" }
local lamps = {}

local COINS = {
    rate = 22,
    life = 3,
    speed = 5,
    speed_vary = 0.15,
    spread = 0.22,
    gravity = 9.8,
    collide = "bounce",
    texture = "coin.png",
    columns = 8,
    frame_rate = 14,
    random_frame = true,
    size = { 0.2, 0.2, 0.2, 0.2, 0.2, 0 },
    soft = 0,
}

function reel.load()
    reel.camera.set { position = { 0.6, 2, 6.2 }, target = { 0.6, 1.4, 0 } }
    reel.sun { intensity = 0.06 }
    reel.sky { top = "#10152a", horizon = "#252c48", ground = "#191c2c" }
    reel.fog { start = 6, distance = 30 }
    reel.bloom {}
    local floor = { 200, 1, 200 }
    reel.spawn {
        shape = "box",
        size = floor,
        position = { 0, -0.5, 0 },
        color = "#80848e",
        body = "static",
    }
    reel.effect.play("vent.effect", { -0.6, 0, 0 }, { head_start = 5 })
    for index, color in ipairs(COLORS) do
        local light = { color = color, intensity = 3, range = 6 }
        lamps[index] = reel.spawn { shape = "sphere", size = 0.12, glow = color, light = light }
        lamps[index]:play_effect("ribbon.effect", { color = color })
    end
    reel.effect.define("coins", { emitter = { COINS } })
    reel.effect.play("coins", { 3, 0.1, 0.5 }, { head_start = 2 })
end

function reel.tick()
    for index, lamp in ipairs(lamps) do
        local angle = reel.time() * 2 + index * 2.1
        local height = 0.3 + index * 0.65 + 0.3 * math.sin(angle * 1.5)
        lamp.position = { 1.7 * math.cos(angle) - 0.6, height, 1.7 * math.sin(angle) }
    end
end
