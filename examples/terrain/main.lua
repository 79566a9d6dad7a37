-- An endless flooded valley: a fractal, coloured by height and slope, with trees and rocks.

local SPEED = 24

---@type reel.entity
local land
---@type reel.entity
local river
local flight = { along = 0, aside = 0, height = 16 }

function reel.load()
    reel.sun { direction = { 0.75, -0.5, -0.2 }, color = "#ffe9c8", intensity = 1.25 }
    reel.fog { start = 120, distance = 900 }
    land = reel.spawn {
        terrain = {
            seed = 4,
            height = 150,
            hill_size = 256,
            valley = { width = 34, floor = -5, sides = 130, meander = 45 },
            scatter = {
                { model = "pine.glb", layer = "grass", spacing = 7, cover = 0.5, distance = 380 },
                {
                    model = "birch.glb",
                    layer = "grass",
                    spacing = 11,
                    cover = 0.4,
                    max_height = 22,
                },
                { model = "rock.glb", spacing = 13, min_height = -1, lean = 1, distance = 130 },
            },
        },
    }
    river = reel.spawn { size = { 400, 10, 1900 }, water = { wave_length = 6, waves = 0.04 } }
end

function reel.tick(dt)
    local steer = reel.input.move()
    flight.along = flight.along - SPEED * dt
    flight.aside = flight.aside + steer.x * SPEED * dt
    flight.height = math.max(flight.height + steer.y * SPEED * dt, 2)
    river.position = { 0, -5, flight.along }

    local x = land:valley_at(flight.along) + flight.aside
    local y = math.max(land:height_at(x, flight.along), 0) + flight.height
    local ahead = flight.along - 90
    reel.camera.set {
        position = { x, y, flight.along },
        target = { land:valley_at(ahead) + flight.aside, y + 2, ahead },
        fov = 0.95,
        near_clip = 0.5,
    }
end

function reel.draw()
    local help = "{move_x} steers    {move_y} climbs"
    reel.draw_text(help, { 0, -14 }, { anchor = "bottom", size = 22, shadow = { 1, 1 } })
end
