-- Hot reload: run this, change a number or a function below, and save. The picture changes, and
-- the wave goes on from where it was.

local SPEED = 2.5
local HEIGHT = 1.6
local LOW, HIGH = reel.color("#5b2fb0"), reel.color("#ffa24d")

-- These keep their values, as long as their own lines stay as they are.
local columns = {}
local phase = 0

-- From 0 to 1. Try `math.sin(x - phase) * math.cos(z)` in the brackets.
local function wave(x, z)
    return 0.5 + 0.5 * (math.sin(math.sqrt(x * x + z * z) * 1.3 - phase))
end

-- A reload does not run this again.
function reel.load()
    reel.camera.set { position = { 7.5, 8.5, 10.5 }, target = { 0, -0.8, 0 } }
    reel.spawn { shape = "plane", size = 400, color = "#d9d2c3" }
    reel.fog { start = 20, distance = 80 }
    for x = -5, 5, 0.625 do
        for z = -5, 5, 0.625 do
            local size = { 0.56, 2, 0.56 }
            columns[#columns + 1] =
                reel.spawn { shape = "box", size = size, position = { x, 0, z } }
        end
    end
end

function reel.tick(dt)
    phase = phase + SPEED * dt
    for _, column in ipairs(columns) do
        local level = wave(column.position.x, column.position.z)
        column.scale = reel.vec3(1, 0.2 + level * HEIGHT, 1)
        column.color = LOW:lerp(HIGH, level)
    end
end

function reel.draw()
    local caption = ("SPEED = %g    HEIGHT = %g    Edit main.lua and save"):format(SPEED, HEIGHT)
    reel.draw_text(caption, { 0, 32 }, { anchor = "top", size = 28, color = "#33284a" })
end
