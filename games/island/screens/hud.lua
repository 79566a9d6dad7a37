-- What is always there in play: the date and speed, the nation's figures, the goals and the tools.

local adviser = require("adviser")
local camera = require("scene.camera")
local game = require("rules.game")
local inspector = require("screens.inspector")
local kit = require("screens.kit")
local news = require("screens.news")
local session = require("session")
local style = require("screens.style")

local GROUPS = {
    { name = "homes", label = reel.tr("Homes") },
    { name = "food", label = reel.trc("buildings", "Food") },
    { name = "industry", label = reel.tr("Industry") },
    { name = "services", label = reel.tr("Services") },
    { name = "state", label = reel.tr("State") },
}
local BAR_TOP, TOOL_WIDTH, SLOT, MOST_SLOTS = 660, 108, 96, 9
local HINT_SECONDS = 45
local DARK_BUTTON = reel.color("#245562")

local hud = {}

local first_slot = 1

local function draw_clock()
    kit.panel(12, 12, 352, 52, style.NIGHT)
    kit.bold(style.date(), 26, 33, 16, style.WHITE)
    local days = (game.state.month - 1) * 30 + game.state.day % 30
    kit.meter(days / 360, 26, 52, 156, style.GOLD, DARK_BUTTON)
    local def =
        { is_on = session.is_held, color = DARK_BUTTON, tip = reel.tr("Pause ({hold_time})") }
    if kit.button("hold", "❚❚", 194, 21, 34, 34, def) then
        session.is_held = not session.is_held
    end
    for speed = 1, #session.SPEEDS do
        local is_on = not session.is_held and session.speed == speed
        def = { is_on = is_on, color = DARK_BUTTON, size = 10 }
        if kit.button("speed " .. speed, ("▶"):rep(speed), 190 + 42 * speed, 21, 38, 34, def) then
            session.speed, session.is_held = speed, false
        end
    end
end

local function election_text()
    local day = game.state.next_election
    if not day then
        return "–"
    end
    return reel.trn("{n} month", "{n} months", math.ceil((day - game.state.day) / 30))
end

local function draw_figures()
    local state, stats = game.state, game.state.stats
    local alarm = reel.color("#ff8872")
    local trend = stats.income > stats.expenses and " ▴"
        or stats.income < stats.expenses and " ▾"
        or ""
    ---@type [string, string, string, boolean?][]
    local figures = {
        {
            "treasury",
            reel.tr("Treasury"),
            style.money(state.treasury) .. trend,
            state.treasury < 0,
        },
        { "population", reel.tr("People"), style.count(#game.people()) },
        { "happiness", reel.tr("Happiness"), style.share(stats.happiness), stats.happiness < 0.4 },
        { "support", reel.tr("Support"), style.share(stats.support), stats.support < 0.5 },
        { "support", reel.tr("Election in"), election_text() },
    }
    kit.panel(520, 12, 660, 52, style.NIGHT)
    local clicked
    for index, figure in ipairs(figures) do
        local series, label, value, is_alarming = figure[1], figure[2], figure[3], figure[4]
        local x = 520 + 132 * (index - 1)
        kit.text(label, x + 66, 27, 12, { color = style.MIST, align = "center" })
        kit.bold(value, x + 66, 47, 18, is_alarming and alarm or style.WHITE, "center")
        clicked = kit.area("figure " .. index, x, 12, 132, 52) and series or clicked
    end
    kit.panel(1188, 12, 80, 52, style.NIGHT)
    if
        kit.button("menu", reel.tr("Menu"), 1196, 21, 64, 34, { color = DARK_BUTTON, size = 13 })
    then
        session.page = "menu"
    end
    return clicked
end

---@return number bottom
local function draw_goals()
    local goals = game.goals()
    if #goals == 0 then
        return 68
    end
    kit.panel(12, 76, 268, 36 + 40 * #goals, style.NIGHT)
    local years = game.state.settings.years
    local deadline = reel.tr("Goals, before {year}", { year = game.state.first_year + years })
    kit.bold(years > 0 and deadline or reel.tr("Goals"), 24, 95, 13, style.GOLD)
    for index, goal in ipairs(goals) do
        local y = 80 + 40 * index
        local color = goal.met and reel.color("#8fe0a0") or style.GOLD
        kit.text(goal.text, 24, y, 12, { color = style.WHITE, wrap = 246, line_height = 1 })
        kit.meter(goal.progress, 24, y + 17, 244, color, DARK_BUTTON)
    end
    return 112 + 40 * #goals
end

local function draw_slot(kind, x, y)
    local is_clicked, is_hovered = kit.area("build " .. kind.name, x, y, SLOT - 6, 124)
    kit.rect(x, y, SLOT - 6, 124, is_hovered and style.GOLD or style.CARD)
    inspector.draw_icon(kind.name, x + 7, y + 2, 76)
    local def = { align = "center", wrap = SLOT - 10, line_height = 1 }
    kit.text(kind.label, x + 45, y + 90, 12, def)
    local left = game.state.treasury - kind.cost
    local color = left < -game.CREDIT and style.BAD or left < 0 and style.LOAN or style.TEAL
    kit.bold(style.money(kind.cost), x + 45, y + 113, 13, color, "center")
    if is_hovered then
        local upkeep = reel.tr("Upkeep: {money} a month", { money = style.money(kind.upkeep) })
        kit.tip(kind.description .. "\n" .. upkeep)
    end
    if is_clicked then
        session.tool = kind.name
    end
end

local function draw_tray()
    local kinds = {}
    for _, kind in ipairs(game.tables.buildings) do
        if kind.group == session.group and kind.buildable then
            kinds[#kinds + 1] = kind
        end
    end
    local has_more = #kinds > MOST_SLOTS
    first_slot = has_more and first_slot <= #kinds and first_slot or 1
    local count, y = math.min(#kinds - first_slot + 1, MOST_SLOTS), BAR_TOP - 146
    kit.panel(12, y, count * SLOT + (has_more and 34 or 10), 140)
    for slot = 0, count - 1 do
        draw_slot(kinds[first_slot + slot], 20 + slot * SLOT, y + 8)
    end
    if has_more and kit.button("more", "›", 18 + count * SLOT, y + 8, 22, 124) then
        first_slot = first_slot + MOST_SLOTS
    end
end

local function tool_button(name, label, x, width, is_on)
    local is_pointed_out = adviser.points_at() == name and reel.time() % 0.8 < 0.5
    local def = { is_on = is_on or is_pointed_out, size = 14 }
    def.color = name == "demolish" and DARK_BUTTON or nil
    return kit.button(name, label, x, BAR_TOP + 7, width, 36, def)
end

local function draw_tools()
    kit.panel(12, BAR_TOP, 658, 50, style.NIGHT)
    for index, group in ipairs(GROUPS) do
        local is_open, x = session.group == group.name, 20 + TOOL_WIDTH * (index - 1)
        if tool_button(group.name, group.label, x, TOOL_WIDTH - 6, is_open) then
            session.group, session.tool = (session.tool or not is_open) and group.name or nil, nil
        end
    end
    if
        tool_button(
            "demolish",
            reel.tr("Demolish"),
            560,
            TOOL_WIDTH - 6,
            session.tool == "demolish"
        )
    then
        hud.toggle_demolition()
    end
    kit.panel(868, BAR_TOP, 400, 50, style.NIGHT)
    if tool_button("government", reel.tr("Government"), 876, 124) then
        session.page = "government"
    end
    if tool_button("almanac", reel.tr("Almanac"), 1006, 124) then
        session.page = "almanac"
    end
    if tool_button("adviser", reel.tr("Adviser"), 1136, 124) then
        adviser.consult()
    end
end

local function draw_hint()
    local text = reel.tr("Drag with the right button to look around, and zoom with the wheel.")
    if session.page or session.person or session.building then
        return
    elseif session.tool then
        text = reel.tr("Right-click to put the tool down.")
    elseif game.state.day > HINT_SECONDS * 30 / game.MONTH then
        return
    end
    local def = { color = style.WHITE, background = style.NIGHT, radius = 7, wrap = 330 }
    def.align, def.valign = "right", "bottom"
    kit.text(text, 1260, BAR_TOP - 14, 13, def)
end

function hud.toggle_demolition()
    session.group, session.tool = nil, session.tool ~= "demolish" and "demolish" or nil
end

---@return string? series the figure that was clicked
function hud.draw()
    inspector.draw_marks()
    draw_clock()
    local series = draw_figures()
    local story = news.draw(draw_goals() + 8)
    if story and story.person then
        inspector.visit(story.person)
    elseif story and story.building and game.building(story.building) then
        session.select(nil, story.building)
        camera.look_at(game.building(story.building).position)
    end
    local has_tray = session.group and not session.tool
    if has_tray then
        draw_tray()
    end
    draw_hint()
    draw_tools()
    inspector.draw()
    if not session.page then
        adviser.draw(has_tray and BAR_TOP - 154 or BAR_TOP - 8)
    end
    return series
end

return hud
