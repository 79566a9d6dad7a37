-- A track from a handful of points, with banking, a jump and a shortcut, and drivers to race on it.

local PAINTS = { "#f0483a", "#2f8fe0", "#f2b52e", "#9b6bdf" }

local cars = {}

function reel.load()
    reel.fog { start = 80, distance = 700 }
    reel.spawn { shape = "plane", size = 3000, position = { y = -2 }, color = "#6a9e42" }
    reel.track.build {
        width = 12,
        point = {
            { position = { 0, 0, 0 } },
            { position = { 50, 0, 0 }, jump = 1 },
            { position = { 115, 0, 4 }, bank = 0.1 },
            { position = { 150, 1, 45 }, bank = 0.25 },
            { position = { 115, 1, 85 }, bank = 0.1, surface = "gravel" },
            { position = { 60, 0, 85 }, surface = "gravel" },
            { position = { 25, 0, 130 } },
            { position = { -40, 0, 130 }, bank = 0.15 },
            { position = { -62, 0, 62 } },
            { position = { -45, 0, 10 }, bank = 0.1 },
        },
        shortcut = { { from = 6, to = 9, point = { { position = { -20, 0, 92 } } } } },
    }
    for slot, paint in ipairs(PAINTS) do
        cars[slot] = reel.spawn { model = "car.glb", vehicle = { top_speed = 31 } }
        cars[slot]:tint_node("Paint", paint)
        cars[slot]:put_on_grid(slot)
        cars[slot]:add_driver { skill = 0.7 + slot * 0.08 }
    end
    cars[#cars]:chase { distance = 11, height = 5.5 }
    reel.track.start()
end

function reel.draw()
    for place, car in ipairs(reel.track.order()) do
        local standing = car:standing()
        local text = ("%d.  lap %d   best %.2f s"):format(place, standing.lap, standing.best_lap)
        for slot, paint in ipairs(PAINTS) do
            if cars[slot] == car then
                local style = {
                    size = 24,
                    anchor = "top_left",
                    background = paint,
                    padding = { 12, 5 },
                    radius = 8,
                }
                reel.draw_text(text, { 36, 46 * place - 14 }, style)
            end
        end
    end
end
