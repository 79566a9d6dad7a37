-- The count of an election, and the end of a game.

local draw_chart = require("screens.chart")
local flow = require("flow")
local game = require("rules.game")
local kit = require("screens.kit")
local session = require("session")
local style = require("screens.style")

local COUNTING_SECONDS = 1.5

local verdicts = {}

local counted_since = 0

function verdicts.notice(event)
    if event.kind == "election" then
        session.page, counted_since = "election", reel.time()
    elseif event.kind == "won" or event.kind == "lost" or event.kind == "loaded" then
        local is_counting = session.page == "election"
        session.page = is_counting and "election" or game.state.outcome and "outcome" or nil
    end
end

local function draw_votes(label, votes, all, color, x, y)
    kit.bold(label, x, y, 16)
    kit.bold(reel.trn("{n} vote", "{n} votes", math.floor(votes)), x + 544, y, 16, color, "right")
    kit.rect(x, y + 16, 544, 30, style.CARD)
    kit.rect(x, y + 16, math.max(544 * votes / all, 14), 30, color)
    reel.draw_line({ x + 272, y + 12 }, { x + 272, y + 50 }, { color = style.INK })
end

function verdicts.draw_election()
    local result = game.state.last_election
    local left, top, is_closed = kit.page(reel.tr("The election of {year}", result), 600, 360)
    local counted = math.min((reel.time() - counted_since) / COUNTING_SECONDS, 1)
    local all = math.max(result.yes + result.no, 1)
    draw_votes(reel.tr("You"), result.yes * counted, all, style.TEAL, left, top + 20)
    draw_votes(reel.tr("The opposition"), result.no * counted, all, style.BAD, left, top + 104)
    if counted == 1 then
        local text = result.won and reel.tr("You stay in the palace.")
            or reel.tr("You are voted out.")
        kit.bold(text, 640, top + 188, 22, result.won and style.GOOD or style.BAD, "center")
    end
    if kit.button("go on", reel.tr("Continue"), 540, top + 224, 200, 42) or is_closed then
        verdicts.close_election()
    end
end

function verdicts.close_election()
    session.page = game.state.outcome and "outcome" or nil
end

function verdicts.draw_outcome()
    local state = game.state
    local heading = state.outcome == "won" and reel.tr("You have won!") or reel.tr("You have lost")
    local left, top, is_closed = kit.page(heading, 720, 480)
    kit.paragraph(state.verdict, left, top, 664, 17)
    kit.bold(reel.tr("Support"), left + 50, top + 66, 14, style.FADED)
    draw_chart(game.history("support"), "share", state.first_year, left + 50, top + 88, 600, 200)
    if kit.button("again", reel.tr("Play again"), left, top + 340, 212, 42) then
        flow.restart()
    elseif kit.button("look back", reel.tr("Almanac"), left + 226, top + 340, 212, 42) then
        session.page = "almanac"
    elseif kit.button("to title", reel.tr("Main menu"), left + 452, top + 340, 212, 42) then
        flow.show_title()
    elseif is_closed then
        session.page = nil
    end
end

return verdicts
