-- The 2D that is not a race's own: the lobby, the results, the replay's caption and the pause.

local garage = require("garage")
local style = require("style")
local venues = require("venues")

local label, shout, panel = style.label, style.shout, style.panel

local MPH = 2.23694
local DRIVES = { front = "front-wheel drive", rear = "rear-wheel drive", all = "four-wheel drive" }

local screens = {}

local function draw_bar(name, share, y)
    label(name, { 44, y }, 14, "bottom_left", { align = "left" })
    reel.draw_rect(
        { 140, y - 5 },
        { 220, 10 },
        { color = style.FAINT, radius = 5, anchor = "bottom_left" }
    )
    local length = 220 * reel.clamp(share, 0.06, 1)
    reel.draw_rect(
        { 140, y - 5 },
        { length, 10 },
        { color = style.GOLD, radius = 5, anchor = "bottom_left" }
    )
end

---@param model Model
local function draw_card(model, car)
    local settings = car:vehicle_settings()
    local punch = settings.torque * settings.red_line / settings.mass / 400 + settings.extra_drive
    panel({ 20, -262 }, { 364, 196 }, "bottom_left")
    label(
        "◀  " .. model.title .. "  ▶",
        { 202, -232 },
        32,
        "bottom_left",
        { color = style.GOLD }
    )
    label(model.motto, { 202, -199 }, 16, "bottom_left")
    local facts = ("%s  ·  %.0f mph  ·  %s"):format(
        garage.CLASSES[model.class],
        settings.top_speed * MPH,
        DRIVES[settings.drive]
    )
    label(facts, { 202, -174 }, 14, "bottom_left", { color = "#bfe6ff" })
    draw_bar("Power", (punch - 3.5) / 8, -142)
    draw_bar("Handling", (settings.cornering - 17) / 10, -117)
    draw_bar("Weight", settings.mass / 2400, -92)
end

---@param lobby Lobby
function screens.lobby(lobby, map)
    local picks = lobby.choices.picks
    for player, model in ipairs(picks) do
        reel.draw_push_player(player)
        draw_card(model, lobby.cars[player])
        if player == 1 then
            shout("RALLY", { 160, 66 }, 72, "top_left", style.GOLD)
            panel({ -284, -262 }, { 264, 196 }, "bottom_right")
            label(
                "▲ " .. venues[lobby.choices.venue].title .. " ▼",
                { -152, -238 },
                20,
                "bottom_right",
                { color = style.GOLD }
            )
            style.map(map, { -152, -146 }, 150, "bottom_right")
            style.hint(
                "{move_x}: car     {move_y}: track     {confirm}: race     "
                    .. "O, or X on another pad: join"
            )
        else
            style.hint("{move_x}: car     {rescue}: leave")
        end
        reel.draw_pop()
    end
end

---@param race Race
function screens.results(race)
    local best = #race.racers
    for _, racer in ipairs(race.players) do
        best = math.min(best, racer.standing.place)
    end
    panel({ -260, -200 }, { 520, 110 + 42 * #race.racers }, "center")
    label(
        best == 1 and "Victory!" or race.venue.title,
        { 0, -158 },
        38,
        "center",
        { color = style.GOLD }
    )
    for place, car in ipairs(reel.track.order()) do
        local racer, y = race.racer_of[car], -140 + 42 * place
        local tint = racer.player and style.GOLD or style.WHITE
        local name = racer.model.title
            .. (racer.player and ("  (player %d)"):format(racer.player) or "")
        local time = racer.standing.finished and style.clock(racer.standing.time) or "racing"
        label(style.ordinal(place), { -228, y }, 22, "center", { align = "left", color = tint })
        reel.draw_circle({ -155, y }, 9, { color = racer.paint, anchor = "center" })
        label(name, { -132, y }, 22, "center", { align = "left", color = tint })
        label(time, { 228, y }, 22, "center", { align = "right", color = tint })
    end
    style.hint("{confirm}: garage     {restart}: race again     {item}: watch the replay")
end

---@param replay Replay
function screens.replay(replay)
    local caption = ("REPLAY   %s   %s"):format(
        replay.race.entries[replay.watched].model.title,
        style.clock(replay.clock)
    )
    reel.draw_circle({ 40, 42 }, 9, { color = style.RED, anchor = "top_left" })
    label(
        caption,
        { 60, 42 },
        22,
        "top_left",
        { align = "left", outline = 2, outline_color = style.INK }
    )
    style.hint("{move_x}: another car     {confirm}: garage     {restart}: race again")
end

function screens.pause()
    panel({ -260, -60 }, { 520, 120 }, "center")
    label("Paused", { 0, -22 }, 36, "center", { color = style.GOLD })
    label(
        "{pause}: go on     {restart}: start again     {confirm}: garage",
        { 0, 26 },
        16,
        "center"
    )
end

return screens
