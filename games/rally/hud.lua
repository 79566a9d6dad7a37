-- What each player sees over a race.

local style = require("style")

local vec2 = reel.vec2
local label, shout, panel = style.label, style.shout, style.panel

local MPH = 2.23694
local DIAL, DIAL_FROM, DIAL_SWEEP = vec2(-108, -100), 0.75 * math.pi, 1.5 * math.pi
local NOTICE_TIME = 2
-- A part of a shared screen is small, so its dials are drawn larger.
local SHARED_SCALE = 1.4
local CONTROLS = "{throttle}: brake, drive     {move_x}: steer     {hand_brake}: hand brake     "
    .. "{item}: power-up     {rescue}: rescue"

local ICONS = {}

function ICONS.boost(at, how)
    how.color = "#6fd3ff"
    for shift = -13, 9, 22 do
        local tip = at + { 0, shift - 11 }
        reel.draw_path(
            { tip + { -19, 19 }, tip, tip + { 19, 19 } },
            { color = how.color, thickness = 9, anchor = how.anchor }
        )
    end
end

function ICONS.mine(at, how)
    how.color = "#cfd4dc"
    for spike = 1, 4 do
        local reach = vec2(26, 0):rotated(spike * math.pi / 4)
        reel.draw_line(
            at - reach,
            at + reach,
            { color = how.color, thickness = 5, anchor = how.anchor }
        )
    end
    reel.draw_circle(at, 18, how)
    reel.draw_circle(at, 7, { color = style.RED, anchor = how.anchor })
end

function ICONS.rocket(at, how)
    how.color = style.RED
    reel.draw_polygon({ at + { -19, 25 }, at + { 0, -4 }, at + { 19, 25 } }, how)
    reel.draw_polygon({ at + { -9, -12 }, at + { 0, -29 }, at + { 9, -12 } }, how)
    reel.draw_rect(at + { -9, -12 }, { 18, 34 }, { color = style.WHITE, anchor = how.anchor })
end

---@param racer Racer
local function draw_dial(racer)
    local status, anchor = racer.car:vehicle(), "bottom_right"
    local share = math.min(status.revs / racer.red_line, 1)
    reel.draw_circle(DIAL, 80, { color = style.PANEL, anchor = anchor })
    reel.draw_arc(
        DIAL,
        72,
        DIAL_FROM,
        DIAL_FROM + DIAL_SWEEP,
        { color = style.FAINT, thickness = 9, anchor = anchor }
    )
    local tint = racer.boost_left > 0 and "#6fd3ff" or share > 0.92 and style.RED or style.GOLD
    reel.draw_arc(
        DIAL,
        72,
        DIAL_FROM,
        DIAL_FROM + DIAL_SWEEP * share,
        { color = tint, thickness = 9, anchor = anchor }
    )
    label(("%.0f"):format(math.abs(status.speed) * MPH), DIAL + { 0, -8 }, 42, anchor)
    label("mph", DIAL + { 0, 22 }, 14, anchor)
    label(
        status.gear < 0 and "R" or tostring(status.gear),
        DIAL + { 0, 55 },
        24,
        anchor,
        { color = style.GOLD }
    )
end

---@param race Race
---@param racer Racer
local function draw_standing(race, racer)
    local standing = racer.standing
    panel({ 20, 20 }, { 216, 76 }, "top_left")
    label(style.ordinal(standing.place), { 84, 58 }, 46, "top_left", { color = style.GOLD })
    label("LAP", { 188, 42 }, 14, "top_left")
    label(("%d/%d"):format(standing.lap, race.laps), { 188, 68 }, 28, "top_left")
    panel({ -200, 20 }, { 180, 76 }, "top_right")
    label(style.clock(standing.lap_time), { -110, 47 }, 28, "top_right")
    local best = race.ghost.time and style.clock(race.ghost.time) or "-:--.--"
    label("best  " .. best, { -110, 77 }, 16, "top_right", { color = "#bfe6ff" })
    if racer.item then
        panel({ -44, 20 }, { 88, 100 }, "top")
        ICONS[racer.item](vec2(0, 60), { anchor = "top" })
        label("{item}", { 0, 105 }, 14, "top")
    end
end

---@param race Race
---@param viewer Racer
local function draw_map(race, viewer, map)
    local onto = style.map(map, { 125, -115 }, 190, "bottom_left")
    for _, racer in ipairs(race.racers) do
        local at, radius = onto(racer.car.position), racer == viewer and 8 or 5
        reel.draw_circle(
            at,
            radius + 2,
            { color = racer == viewer and style.WHITE or style.INK, anchor = "bottom_left" }
        )
        reel.draw_circle(at, radius, { color = racer.paint, anchor = "bottom_left" })
    end
end

---@param race Race
---@param racer Racer
local function draw_notices(race, racer)
    local standing = racer.standing
    if race.clock < 0.8 then
        local beats = -race.clock / 0.8
        shout(
            beats > 0 and tostring(math.ceil(beats)) or "Go!",
            { 0, -130 },
            110,
            "center",
            beats > 0 and style.WHITE or style.GOLD
        )
    elseif standing.finished then
        shout(
            standing.place == 1 and "You win!" or style.ordinal(standing.place) .. " place",
            { 0, -130 },
            64,
            "center",
            style.GOLD
        )
    elseif standing.wrong_way > 1 then
        shout("Wrong way", { 0, -130 }, 48, "center", style.RED)
    elseif racer.notice and reel.time() - racer.notice.time < NOTICE_TIME then
        shout(racer.notice.text, { 0, -150 }, 40, "center", style.WHITE)
    end
    if race.clock < 5 then
        style.hint(CONTROLS)
    end
end

---@param race Race
return function(race, map)
    local is_split = #race.players > 1 and reel.net.players() == 0
    for player, racer in ipairs(race.players) do
        reel.draw_push_player(player)
        reel.draw_push { scale = is_split and SHARED_SCALE or 1 }
        draw_standing(race, racer)
        draw_dial(racer)
        draw_map(race, racer, map)
        draw_notices(race, racer)
        reel.draw_pop()
        reel.draw_pop()
    end
end
