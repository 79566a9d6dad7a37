-- The adviser: when he speaks, and his face and words on the screen. His lines are in adviser.csv.

local draw_portrait = require("screens.portrait")
local game = require("rules.game")
local kit = require("screens.kit")
local style = require("screens.style")

---@type Appearance
local LOOK = {
    is_female = false,
    age = 62,
    scale = 1,
    is_stout = true,
    skin = reel.color("#d89c6c"),
    hair = reel.color("#e8e8e8"),
    shirt = reel.color("#fbf5e6"),
    legs = reel.color("#fbf5e6"),
    hair_style = "hair_short",
    hat = "hat",
    hat_color = reel.color("#fbf0d0"),
    has_beard = true,
    has_glasses = true,
}
-- The events that he remarks on, each with a conversation of that name.
local REMARKS = { jailed = true, protest = true, export = true, election_soon = true }
-- The buttons that the sheet's events point out.
local POINTERS =
    { "homes", "food", "industry", "services", "state", "government", "almanac", "adviser" }
local QUIET_SECONDS, REPEAT_SECONDS, PATIENCE_SECONDS = 35, 150, 30
local URGENT = 0.5

local adviser = {}

local spoke_at, told_at, consulted = 0, {}, 0
local pointed_at, pointing_line

function adviser.open()
    reel.dialogue.load("adviser.csv")
    reel.dialogue.set_subtitles { hidden = true }
end

function adviser.welcome()
    told_at = {}
    reel.dialogue.start("welcome")
end

local function is_fresh(topic)
    return not told_at[topic] or math.abs(reel.time() - told_at[topic]) > REPEAT_SECONDS
end

local function advise(topic)
    told_at[topic] = reel.time()
    reel.dialogue.start(topic)
end

---Each time that he is asked, he goes on to the next worry.
function adviser.consult()
    local advice = game.advice()
    consulted = reel.dialogue.line() and consulted + 1 or 0
    advise(#advice > 0 and advice[consulted % #advice + 1].topic or "all_well")
end

function adviser.notice(event)
    local kind = event.kind
    if kind == "won" or kind == "lost" then
        advise(kind)
    elseif kind == "election" and game.state.last_election.won then
        advise("elected")
    elseif REMARKS[kind] and not reel.dialogue.line() and (kind == "jailed" or is_fresh(kind)) then
        told_at[kind] = reel.time()
        reel.dialogue.bark(kind)
    end
end

---@param is_time_passing boolean
function adviser.tick(is_time_passing)
    local line = reel.dialogue.line()
    for _, name in ipairs(POINTERS) do
        if line and reel.dialogue.happened("show_" .. name) then
            pointed_at, pointing_line = name, line.text
        end
    end
    pointed_at = line and line.text == pointing_line and pointed_at or nil
    reel.sound.set_bus("music", { volume = line and not line.is_waiting and 0.45 or 1, fade = 0.4 })
    if line and not line.is_waiting then
        spoke_at = reel.time()
    elseif line then
        if is_time_passing and reel.time() - spoke_at > PATIENCE_SECONDS then
            reel.dialogue.stop()
        end
    elseif is_time_passing and math.abs(reel.time() - spoke_at) > QUIET_SECONDS then
        spoke_at = reel.time()
        for _, advice in ipairs(game.advice()) do
            if advice.urgency >= URGENT and is_fresh(advice.topic) then
                return advise(advice.topic)
            end
        end
    end
end

---@return string? name the button that he is speaking of
function adviser.points_at()
    return pointed_at
end

---@param bottom number
function adviser.draw(bottom)
    local line = reel.dialogue.line()
    if not line then
        return
    end
    local choices = reel.dialogue.choice_count()
    local height = choices > 0 and 140 or 104
    local top = bottom - height
    kit.panel(12, top, 658, height)
    local gape = line.is_waiting and 0 or math.sin(reel.time() * 17) * math.sin(reel.time() * 5.3)
    draw_portrait(LOOK, 20, top + 8, 88, 0.6, math.abs(gape) > 0.15 and math.abs(gape) or 0)
    kit.bold(line.name, 122, top + 20, 14, style.TEAL)
    kit.paragraph(line.text, 122, top + 34, 534, 16)
    for index = 1, choices do
        local x, label = 122 + 270 * (index - 1), reel.dialogue.choice(index)
        if kit.button("answer " .. index, label, x, top + 98, 262, 32, { size = 14 }) then
            reel.dialogue.choose(index)
            -- The player has just read their own line on the button.
            return reel.dialogue.advance()
        end
    end
    if choices == 0 and kit.area("skip", 12, top, 658, height) then
        reel.dialogue.advance()
    end
end

---His words alone, under a page.
function adviser.draw_subtitle()
    local line = reel.dialogue.line()
    if line and not line.is_waiting then
        local def =
            { background = style.PAPER, align = "center", padding = { 18, 12 }, radius = 10 }
        kit.text(line.name .. ": " .. line.text, 640, 685, 16, def)
    end
end

return adviser
