-- What is drawn over the flight: gauges, power-ups, the tide, the score and banners.

local Powers = require("powers")
local Sight = require("sight")
local spectrum = require("spectrum")
local valley = require("valley")

local vec2, color = reel.vec2, reel.color

local CREAM, AMBER, ALARM = color("#fff6e8"), color("#ffc447"), color("#ff5a48")
local PANEL, DIM = color("#0d1022b0"), color("#ffffff38")
local CONTROLS = "{move_y} {move_x}: fly     Mouse: aim     {fire}: spray     {power}: power-up"
    .. "     {previous_power} {next_power}: select"
local RULES = "Fly low, and the siphon draws up the colour of the water.\n"
    .. "Spray each enemy with the colours that it glows in."
local ICONS = {
    bombs = {
        { 0, -15 },
        { 9, 1 },
        { 10, 7 },
        { 6, 13 },
        { 0, 15 },
        { -6, 13 },
        { -10, 7 },
        { -9, 1 },
    },
    prism = { { 0, -14 }, { 15, 12 }, { -15, 12 } },
    repair = {
        { -4, -13 },
        { 4, -13 },
        { 4, -4 },
        { 13, -4 },
        { 13, 4 },
        { 4, 4 },
        { 4, 13 },
        { -4, 13 },
        { -4, 4 },
        { -13, 4 },
        { -13, -4 },
        { -4, -4 },
    },
}

local function label(text, position, size, options)
    options = options or {}
    options.size, options.font, options.shadow = size, "bold", { 0, 1.5 }
    options.align, options.valign = options.align or "center", "middle"
    options.color = options.color or CREAM
    reel.draw_text(text, position, options)
end

local function gauge(title, centre, level, paint, ship)
    reel.draw_push { shader = "gauge.glsl" }
    reel.draw_uniform("level", level)
    reel.draw_uniform("spin", reel.time() * 1.4 % (2 * math.pi))
    reel.draw_uniform("slosh", reel.clamp(ship.springs.roll.value * 0.6, -0.5, 0.5))
    reel.draw_rect(centre - { 54, 54 }, { 108, 108 }, { color = paint })
    reel.draw_pop()
    label(title, centre + { 0, 66 }, 15)
end

---@param ship Ship
local function draw_gauges(ship)
    local tank, health = ship.nozzle:tank(), ship.hull / ship.HULL
    reel.draw_push { anchor = "bottom_left" }
    gauge("HULL", vec2(76, -92), health, health < 0.3 and ALARM or AMBER, ship)
    gauge(ship.is_drawing and "DRAWING" or "TANK", vec2(194, -92), tank.level, tank.color, ship)
    reel.draw_pop()
end

---@param powers Powers
local function draw_powers(powers)
    reel.draw_push { anchor = "bottom_right" }
    for index, kind in ipairs(Powers.KINDS) do
        local is_selected, count = index == powers.selected, powers.counts[index]
        reel.draw_push { position = { index * 74 - 282, -82 }, scale = is_selected and 1.2 or 0.95 }
        reel.draw_circle({ 0, 0 }, 28, { color = PANEL })
        reel.draw_circle({ 0, 0 }, 28, { color = is_selected and AMBER or DIM, thickness = 2.5 })
        local turn = is_selected and 0.85 + 0.15 * math.cos(reel.time() * 5) or 1
        local outline = {}
        for at, point in ipairs(ICONS[kind.name]) do
            outline[at] = vec2(point[1] * turn, point[2])
        end
        reel.draw_polygon(outline, { color = count > 0 and kind.color or DIM })
        label(tostring(count), { 21, 21 }, 16, { outline = 2.5, outline_color = "#0d1022" })
        reel.draw_pop()
    end
    label(Powers.KINDS[powers.selected].title:upper(), { -134, -26 }, 15)
    reel.draw_pop()
end

---Three arcs, and a hand that shows which colour the water has and which comes next.
local function draw_tide()
    local current, share = valley.tide()
    local centre, third = vec2(58, 58), 2 * math.pi / 3
    reel.draw_circle(centre, 40, { color = PANEL })
    for index, look in ipairs(spectrum.LOOKS) do
        local from = (index - 1) * third - math.pi / 2
        local style = {
            color = color(look, index == current and 1 or 0.5),
            thickness = index == current and 11 or 6,
        }
        reel.draw_arc(centre, 28, from + 0.07, from + third - 0.07, style)
    end
    local hand = vec2(0, -30):rotated((current - 1 + share) * third)
    reel.draw_line(centre, centre + hand, { color = CREAM, thickness = 3.5, radius = 1 })
end

---@param round Flight
local function draw_progress(round)
    reel.draw_push { anchor = "top_left" }
    draw_tide()
    label(("%06d"):format(round.score), { 112, 44 }, 28, { align = "left" })
    label(round.stage, { 112, 74 }, 16, { align = "left", color = AMBER })
    reel.draw_pop()
    local serpent = round.serpent
    if serpent and serpent:is_up() and not round.outcome then
        local left = 394 * serpent:strength() / serpent.full
        reel.draw_rect({ -200, 26 }, { 400, 16 }, { color = PANEL, radius = 8, anchor = "top" })
        reel.draw_rect(
            { -197, 29 },
            { left, 10 },
            { color = "#c078ff", radius = 5, anchor = "top" }
        )
    end
end

local function banner(title, text, opacity)
    reel.draw_push { anchor = "top", opacity = reel.clamp(opacity or 1, 0, 1) }
    reel.draw_rect({ -310, 60 }, { 620, 124 }, { color = PANEL, radius = 18 })
    label(title, { 0, 94 }, 38, { color = AMBER, spacing = 5 })
    label(text, { 0, 146 }, 18)
    reel.draw_pop()
end

---@param round Flight
local function hint_for(round)
    local tank = round.ship.nozzle:tank()
    if round.serpent and round.serpent:is_rearing() then
        return "It is about to strike: move!"
    elseif tank.level < 0.1 and not round.ship.is_drawing then
        return "The tank is dry: fly low to fill it"
    elseif reel.time() - round.wasted < 0.5 and reel.time() - round.soaked > 0.7 then
        return "Wrong colour: dip when the water matches"
    end
end

---@param round Flight
local function draw_words(round)
    local age, hint = reel.time() - round.began, hint_for(round)
    if reel.paused() then
        banner("PAUSED", "{pause} resumes, and {restart} starts again")
    elseif round.outcome then
        local title = round.outcome == "won" and "THE VALLEY IS CLEAR" or "SHOT DOWN"
        local text = ("%d points; your best is %d\n{restart} flies again"):format(
            round.score,
            round.best
        )
        banner(title, text, reel.time() - round.ended - 0.7)
    elseif age < 6 then
        banner("SIPHON", RULES, 6 - age)
    elseif hint then
        label(
            hint,
            { 0, 76 },
            20,
            { anchor = "top", background = PANEL, padding = { 16, 7 }, radius = 14 }
        )
    end
    if age < 16 or reel.paused() then
        local style = { anchor = "bottom", background = PANEL, padding = { 14, 7 }, radius = 14 }
        label(CONTROLS, { 0, -26 }, 13, style)
    end
end

---@param round Flight
return function(round)
    local sting = 1 - (reel.time() - round.ship.hurt) / 0.35
    if sting > 0 then
        reel.draw_fill { color = color(ALARM, 0.22 * sting) }
    end
    if not round.outcome then
        Sight.draw(round)
    end
    draw_gauges(round.ship)
    draw_powers(round.powers)
    draw_progress(round)
    draw_words(round)
end
