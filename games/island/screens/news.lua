-- The latest happenings, down the left side, and the answers to the player's orders.

local kit = require("screens.kit")
local sounds = require("sounds")
local style = require("screens.style")

local MOST, SECONDS, ANSWER_SECONDS = 4, 12, 4
local COLORS = {
    born = "#8fe0a0",
    married = "#ff9cc0",
    died = "#b0b8c0",
    export = "#ffc93c",
    crime = "#ff7864",
    protest = "#ff7864",
    jailed = "#ff7864",
}
local UNTOLD = { started = true, loaded = true, built = true, demolished = true, year = true }

local news = {}

local items = {}
local answer, problem

---Says something in the middle of the screen for a moment.
---@param text string
---@param color? reel.color
function news.announce(text, color)
    answer = { text = text, color = color or style.TEAL, time = reel.time() }
end

---Tells the player how an order went.
---@param reason? string
function news.answer(is_done, reason)
    sounds.play(is_done and "stamp" or "refusal")
    if not is_done then
        news.announce(reason or "", style.BAD)
    end
end

function news.notice(event)
    if event.kind == "started" or event.kind == "loaded" then
        items, answer = {}, nil
    elseif event.kind == "tables" or event.kind == "tables_problem" then
        problem = event.kind == "tables_problem" and event.text or nil
    end
    if UNTOLD[event.kind] or event.kind == "tables_problem" or not event.text then
        return
    end
    -- Small news waits its turn, so that the list can be read at any speed.
    local last = items[#items]
    if event.important or not last or reel.time() - last.time > SECONDS / MOST then
        items[#items + 1] = { event = event, time = reel.time() }
    end
    if #items > MOST then
        table.remove(items, 1)
    end
end

---@param top number
---@return table? event the one that was clicked
function news.draw(top)
    if items[1] and reel.time() - items[1].time > SECONDS then
        table.remove(items, 1)
    end
    local clicked
    for index, item in ipairs(items) do
        local y, age = top + (index - 1) * 44, reel.time() - item.time
        reel.draw_push { opacity = reel.clamp(math.min(age * 5, SECONDS - age), 0, 1) }
        kit.rect(12, y, 268, 40, style.NIGHT, 8)
        reel.draw_circle({ 25, y + 20 }, 4, { color = COLORS[item.event.kind] or style.MIST })
        local color = item.event.important and style.GOLD or style.WHITE
        kit.text(item.event.text, 37, y + 20, 12, { color = color, wrap = 238, line_height = 1.05 })
        reel.draw_pop()
        clicked = kit.area("news " .. index, 12, y, 268, 40) and item.event or clicked
    end
    return clicked
end

local function banner(text, y, color, verbatim)
    kit.text(text, 640, y, 16, {
        color = style.WHITE,
        background = color,
        align = "center",
        wrap = 560,
        padding = { 16, 9 },
        radius = 9,
        verbatim = verbatim,
    })
end

function news.draw_banners()
    if answer and reel.time() - answer.time < ANSWER_SECONDS then
        banner(answer.text, 100, answer.color)
    end
    if problem then
        banner(problem, 160, style.BAD, true)
    end
end

return news
