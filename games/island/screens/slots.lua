-- Saving and loading.

local game = require("rules.game")
local kit = require("screens.kit")
local news = require("screens.news")
local session = require("session")
local style = require("screens.style")

local NAMES = { "slot1", "slot2", "slot3", "slot4", "slot5", "autosave" }
local AUTOSAVE_SECONDS = 120

local slots = {}

local labels, is_saving = {}, false
local written, autosaved_at = nil, 0

local function open(to_save)
    session.page, is_saving = "slots", to_save
    for _, name in ipairs(NAMES) do
        local summary = reel.save.find(name)
        labels[name] = summary and summary.label
    end
end

function slots.open_save()
    open(true)
end

function slots.open_load()
    open(false)
end

local function write(name)
    local label = reel.tr("{date} · {people} people · {money}", {
        date = style.date(),
        people = #game.people(),
        money = style.money(game.state.treasury),
    })
    reel.save.write(name, label)
    written = name
end

---Saves a game that is about to be left, and leaves it in the next tick.
---@param leave fun()
function slots.save_before(leave)
    if not game.state.outcome then
        write("autosave")
    end
    reel.after(0, leave)
end

---Tells how the last tick's save went, and now and then saves unasked.
function slots.tick()
    if written and reel.save.problem() ~= "" then
        news.answer(false, reel.save.problem())
    elseif written and written ~= "autosave" then
        news.announce(reel.tr("The game is saved."))
    end
    written = nil
    if not session.is_playing or game.state.outcome or reel.is_demo() then
        autosaved_at = reel.time()
    elseif session.pace() > 0 and math.abs(reel.time() - autosaved_at) > AUTOSAVE_SECONDS then
        autosaved_at = reel.time()
        write("autosave")
    end
end

---@return boolean is_closed
function slots.draw()
    local heading = is_saving and reel.tr("Save the game") or reel.tr("Load a game")
    local left, top, is_closed = kit.page(heading, 720, 440)
    for index, name in ipairs(NAMES) do
        local y, label, is_auto = top + 58 * (index - 1), labels[name], name == "autosave"
        kit.rect(left, y, 664, 50, style.CARD)
        kit.bold(
            is_auto and reel.tr("Auto") or tostring(index),
            left + 34,
            y + 25,
            15,
            nil,
            "center"
        )
        kit.text(
            label or reel.tr("Empty"),
            left + 72,
            y + 25,
            15,
            { color = not label and style.FADED or nil }
        )
        local verb = not is_saving and reel.tr("Load")
            or label and reel.tr("Replace")
            or reel.tr("Save")
        local def = { is_off = is_saving and is_auto or not is_saving and not label }
        if kit.button(name, verb, left + 526, y + 8, 130, 34, def) then
            if is_saving then
                write(name)
                session.page = nil
            elseif not reel.save.load(name) then
                news.answer(false, reel.save.problem())
            end
        end
    end
    return is_closed
end

return slots
