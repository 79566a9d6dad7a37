-- Integrators: three planets start on one orbit and take the same long steps. Euler's spirals
-- away, midpoint's drifts, and RK4's stays.

local STEP = 0.1
local TRAIL = 160

local planets = {
    { method = "euler", color = "#ff6b57" },
    { method = "midpoint", color = "#ffd05a" },
    { method = "rk4", color = "#5ad1ff" },
}

local function towards_the_sun(position)
    return position * (-2.2e6 / position:length() ^ 3)
end

local function launch()
    for _, planet in ipairs(planets) do
        planet.position, planet.velocity = reel.vec2(230, 0), reel.vec2(0, -62)
        planet.trail = { planet.position }
    end
end

function reel.load()
    launch()
    reel.every(12, launch)
    reel.draw_camera { center = { 90, 0 }, zoom = 1.7 }
end

function reel.tick()
    for _, planet in ipairs(planets) do
        planet.position, planet.velocity =
            reel.integrate(towards_the_sun, planet.position, planet.velocity, STEP, planet.method)
        table.insert(planet.trail, planet.position)
        if #planet.trail > TRAIL then
            table.remove(planet.trail, 1)
        end
    end
end

function reel.draw()
    reel.draw_fill { color = "#0d1330", gradient = "#231a45" }
    reel.draw_circle({ 0, 0 }, 30, { color = "#ffb84a30" })
    reel.draw_circle({ 0, 0 }, 18, { color = "#fff0b8", gradient = "#ffb84a" })
    for index, planet in ipairs(planets) do
        if #planet.trail > 1 then
            reel.draw_path(planet.trail, { color = planet.color, thickness = 1.5 })
        end
        reel.draw_circle(planet.position, 7, { color = planet.color, key = index })
        local style = { color = planet.color, size = 30, anchor = "top_left" }
        reel.draw_text(planet.method, { 40, 40 * index }, style)
    end
end
