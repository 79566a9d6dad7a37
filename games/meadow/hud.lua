-- What is drawn over the meadow: the count, the clock, the controls, signs and banners.

local field = require("field")
local flock = require("flock")

local vec2, color = reel.vec2, reel.color

local CREAM, GOLD, RED = color("#fff8e7"), color("#ffd23f"), color("#ff7a66")
local INK, PANEL = color("#2c2a2e"), color("#1f3326c0")
local WARNINGS = { pawing = "Look out!", charging = "Jump!" }
local MIDDLE, MARGIN = vec2(640, 360), vec2(600, 270)
local CONTROLS = "{move_y} {move_x}: run     {jump}: jump     {whistle}: whistle     {pause}: pause"
local RULES = "Get behind the sheep and drive them into the pen.\n"
    .. "Whistle to call them, and mind the ram!"

local function label(text, position, size, options)
    options.size, options.font = size, "bold"
    options.align, options.valign = options.align or "center", "middle"
    options.color = options.color or CREAM
    reel.draw_text(text, position, options)
end

local function panel(position, size, anchor)
    reel.draw_rect(position, size, { color = PANEL, radius = 16, anchor = anchor })
end

local function sheep_icon(position, wool, anchor)
    for puff = 1, 6 do
        local offset = vec2(6.5, 0):rotated(puff * math.pi / 3)
        reel.draw_circle(position + offset, 5.5, { color = wool, anchor = anchor })
    end
    local face = { color = INK, anchor = anchor, origin = { 0.5, 0.5 }, radius = 4 }
    reel.draw_rect(position + { 0, 2 }, { 9, 12 }, face)
    reel.draw_rect(position + { 0, -2 }, { 17, 4 }, face)
end

local function draw_count(round)
    local penned = flock.count_penned(round.sheep)
    panel({ 20, 20 }, { 28 * #round.sheep + 24, 52 }, "top_left")
    for index = 1, #round.sheep do
        sheep_icon(vec2(18 + 28 * index, 46), index <= penned and CREAM or "#8a9c8c", "top_left")
    end
end

local function draw_clock(round)
    local seconds = math.ceil(round.time_left)
    local is_urgent = seconds <= 10 and not round.outcome
    local size = is_urgent and 30 + 6 * (round.time_left % 1) or 30
    panel({ -140, 20 }, { 120, 52 }, "top_right")
    local text = ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60)
    label(text, { -80, 46 }, size, { color = is_urgent and RED or CREAM, anchor = "top_right" })
end

---Where a point above a spot is on the screen, or nil if it is behind the camera.
local function above(spot, height)
    return reel.camera.project(field.on_ground(spot) + { 0, height, 0 })
end

---Points from the edge of the screen to a sheep that is out of sight.
local function point_to(sheep, shepherd)
    local seen = above(sheep.body.spot, 0.5)
    if seen and math.abs(seen.x - MIDDLE.x) < MIDDLE.x and seen.y < 2 * MIDDLE.y then
        return
    end
    local offset = sheep.body.spot - shepherd.body.spot
    local way = vec2(offset.x, offset.z):normalized()
    local at = MIDDLE + way / math.max(math.abs(way.x) / MARGIN.x, math.abs(way.y) / MARGIN.y)
    local side = vec2(-way.y, way.x) * 9
    local arrow = { at + way * 29, at + way * 17 + side, at + way * 17 - side }
    reel.draw_polygon(arrow, { color = GOLD, anchor = "screen" })
    reel.draw_circle(at, 17, { color = PANEL, anchor = "screen" })
    sheep_icon(at, CREAM, "screen")
end

local function sign(text, spot, height, tint)
    local at = above(spot, height)
    if at then
        local outline = color(INK, tint.a)
        label(
            text,
            at,
            26,
            { color = tint, outline = 3, outline_color = outline, anchor = "screen" }
        )
    end
end

local function draw_signs(round)
    local shepherd = round.shepherd
    for _, sheep in ipairs(round.sheep) do
        local since = sheep.penned and reel.time() - sheep.penned
        if not since then
            point_to(sheep, shepherd)
        elseif since < 1 then
            sign("+1", sheep.body.spot, 1.5 + since, color(GOLD, 1 - since ^ 3))
        end
    end
    if WARNINGS[round.ram.mood] and not shepherd.is_down then
        sign(WARNINGS[round.ram.mood], round.ram.body.spot, 2.1, GOLD)
    end

    local since = shepherd:since_whistle()
    local at = above(shepherd.body.spot, 2.5 + shepherd.body.height)
    if since < flock.WHISTLE_TIME then
        sign("♪ ♫", shepherd.body.spot, 2.4 + since / 4, CREAM)
    elseif at and since < shepherd.WHISTLE_REST then
        local sweep = 2 * math.pi * since / shepherd.WHISTLE_REST
        reel.draw_arc(
            at,
            9,
            -1.57,
            sweep - 1.57,
            { color = CREAM, thickness = 4, anchor = "screen" }
        )
    end
end

local function banner(title, text)
    panel({ -310, -178 }, { 620, 116 }, "bottom")
    label(title, { 0, -147 }, 36, { color = GOLD, anchor = "bottom" })
    label(text, { 0, -98 }, 18, { anchor = "bottom" })
end

---@param round Round
return function(round)
    if not round.outcome then
        draw_signs(round)
    end
    draw_count(round)
    draw_clock(round)
    local hint = { anchor = "bottom", background = PANEL, padding = { 18, 8 }, radius = 16 }
    label(CONTROLS, { 0, -34 }, 16, hint)

    if reel.paused() then
        banner("Paused", "{pause} resumes, and {restart} starts again")
    elseif round.outcome == "won" then
        local times = ("%.1f seconds; your best is %.1f"):format(round.time_taken, round.best)
        banner("All safely home!", times .. "\n{restart} plays again")
    elseif round.outcome == "lost" then
        local left = #round.sheep - flock.count_penned(round.sheep)
        banner("Out of time", ("%d still out in the field\n{restart} tries again"):format(left))
    elseif not round.has_begun then
        banner("Meadow", RULES)
    end
end
