-- The title, the menu in play, the scenarios and the options.

local flow = require("flow")
local game = require("rules.game")
local inspector = require("screens.inspector")
local kit = require("screens.kit")
local sandbox = require("screens.sandbox")
local session = require("session")
local slots = require("screens.slots")
local style = require("screens.style")

local LANGUAGES = {
    { code = "en", name = "English" },
    { code = "es", name = "Español", note = "traducido por un modelo (model-translated)" },
}
local EMBLEMS = { landfall = "house", boom = "sugar_plantation", unrest = "police" }
local VOLUMES = {
    { setting = "music_volume", label = reel.tr("Music") },
    { setting = "speech_volume", label = reel.tr("Adviser") },
    { setting = "ambience_volume", label = reel.tr("Sea and birds") },
    { setting = "effects_volume", label = reel.tr("Effects") },
}
local CONTROLS = {
    { reel.tr("Look around"), reel.tr("{move_x} {move_y}, or drag with the right button") },
    { reel.tr("Zoom"), reel.tr("the wheel, or {zoom_in} and {zoom_out}") },
    { reel.tr("Pause and speeds"), "{hold_time}, {speed_1}, {speed_2}, {speed_3}" },
    { reel.tr("Almanac"), "{almanac}" },
    { reel.tr("Government"), "{government}" },
    { reel.tr("Demolish"), "{demolish}" },
    { reel.tr("Back to the palace"), "{go_home}" },
    { reel.tr("Other language"), "{switch_language}" },
}

local title = {}

local scenarios = {}

function title.go_back()
    session.page = session.is_playing and "menu" or "title"
end

function title.switch_language()
    local is_spanish = reel.settings.text("language", ""):sub(1, 2) == "es"
    reel.settings.set_text("language", is_spanish and "en" or "es")
end

local function draw_languages(x, y, note_color)
    local current = reel.settings.text("language", "")
    for index, language in ipairs(LANGUAGES) do
        local def = { is_on = current == language.code, color = style.CARD, size = 14 }
        if kit.button(language.code, language.name, x + (index - 1) * 154, y, 146, 32, def) then
            reel.settings.set_text("language", language.code)
        end
        if language.note then
            kit.text(language.note, x + 300, y + 46, 11, { color = note_color, align = "right" })
        end
    end
end

---A column of buttons, each with its name, its label and what it does.
local function draw_choices(choices, x, y)
    for index, choice in ipairs(choices) do
        local name, label, act = table.unpack(choice)
        local def = { size = 18, color = index == 1 and style.GOLD or nil }
        if kit.button(name, label, x, y + 56 * (index - 1), 300, 46, def) then
            act()
        end
    end
end

local function opener(page)
    return function()
        session.page = page
    end
end

local function leaver(leave)
    return function()
        slots.save_before(leave)
    end
end

local function open_scenarios()
    session.page, scenarios = "scenarios", game.scenarios()
end

function title.draw()
    kit.panel(48, 48, 364, 624, style.NIGHT)
    kit.text(reel.trc("title", "Island"), 230, 130, 84, {
        font = "bold",
        align = "center",
        color = "#ffe27a",
        gradient = "#ff9838",
        shadow = { 0, 4 },
    })
    local motto = reel.tr("Five hundred people.\nNone of them takes orders.")
    kit.text(motto, 230, 210, 17, { color = style.MIST, align = "center" })
    draw_choices({
        { "scenarios", reel.tr("Scenarios"), open_scenarios },
        { "sandbox", reel.tr("Sandbox"), sandbox.open },
        { "load", reel.tr("Load a game"), slots.open_load },
        { "options", reel.tr("Options and controls"), opener("options") },
        { "quit", reel.tr("Quit"), reel.quit },
    }, 80, 274)
    draw_languages(80, 590, style.MIST)
end

function title.draw_menu()
    local left, top, is_closed = kit.page(reel.tr("Menu"), 356, 432)
    draw_choices({
        { "go on", reel.tr("Continue"), opener(nil) },
        { "save", reel.tr("Save the game"), slots.open_save },
        { "load", reel.tr("Load a game"), slots.open_load },
        { "options", reel.tr("Options and controls"), opener("options") },
        { "again", reel.tr("Start again"), leaver(flow.restart) },
        { "to title", reel.tr("Main menu"), leaver(flow.show_title) },
    }, left, top)
    if is_closed then
        session.page = nil
    end
end

local function draw_scenario(scenario, x, y, width)
    kit.rect(x, y, width, 150, style.CARD)
    if scenario.problem then
        kit.text(scenario.name, x + 18, y + 24, 20, { font = "bold", verbatim = true })
        local def = { color = style.BAD, wrap = width - 36, valign = "top", verbatim = true }
        return kit.text(scenario.problem, x + 18, y + 48, 14, def)
    end
    inspector.draw_icon(EMBLEMS[scenario.name] or "palace", x + 14, y + 17, 116)
    kit.bold(scenario.title, x + 144, y + 28, 20)
    kit.paragraph(scenario.description, x + 144, y + 52, 330, 14)
    local goals = {}
    for index, goal in ipairs(scenario.goals) do
        goals[index] = "• " .. goal.text
    end
    local term = reel.trn("Within {n} year", "Within {n} years", scenario.years)
    kit.bold(scenario.years > 0 and term or reel.tr("Goals"), x + 490, y + 28, 14)
    kit.paragraph(table.concat(goals, "\n"), x + 490, y + 50, 290, 13, style.TEAL)
    if kit.button("play " .. scenario.name, reel.tr("Play"), x + width - 138, y + 52, 120, 46) then
        flow.play(scenario.name)
    end
end

function title.draw_scenarios()
    local left, top, is_closed = kit.page(reel.tr("Scenarios"), 1000, 572)
    kit.list("scenario list", scenarios, { left, top, 944, 480 }, 160, draw_scenario)
    if is_closed then
        title.go_back()
    end
end

function title.draw_options()
    local left, top, is_closed = kit.page(reel.tr("Options and controls"), 940, 420)
    for index, volume in ipairs(VOLUMES) do
        local y, now = top + 40 * index - 24, reel.settings.number(volume.setting)
        kit.text(volume.label, left, y, 15)
        local range = { low = 0, high = 1, step = 0.05 }
        local wanted = kit.slider(volume.setting, now, range, left + 140, y, 150)
        if wanted ~= now then
            reel.settings.set_number(volume.setting, wanted)
        end
    end
    local is_full = reel.settings.flag("fullscreen")
    local def = { is_on = is_full, color = style.CARD, size = 14 }
    if kit.button("fullscreen", reel.tr("Full screen"), left, top + 178, 300, 32, def) then
        reel.settings.set_flag("fullscreen", not is_full)
    end
    draw_languages(left, top + 228, style.FADED)
    for index, control in ipairs(CONTROLS) do
        local y = top + 40 * index - 24
        kit.bold(control[1], left + 360, y, 14)
        kit.text(control[2], left + 560, y, 14, { wrap = 324, line_height = 1 })
    end
    if is_closed then
        title.go_back()
    end
end

return title
