-- The almanac: the island's history in graphs, its factions, its accounts and its people.

local draw_chart = require("screens.chart")
local game = require("rules.game")
local inspector = require("screens.inspector")
local kit = require("screens.kit")
local session = require("session")
local style = require("screens.style")

local WIDTH, HEIGHT = 1024, 480
local TABS = { reel.tr("History"), reel.tr("Factions"), reel.tr("Accounts"), reel.tr("Census") }
local SORTS =
    { reel.tr("Least loyal"), reel.tr("Unhappiest"), reel.tr("Oldest"), reel.tr("Jailed") }
-- The keys of this many are shares.
local METERED_SORTS = 2
local SORT_KEYS = {
    function(person)
        return not person.is_child and person.support
    end,
    function(person)
        return person.happiness
    end,
    function(person)
        return -person.age
    end,
    function(person)
        return person.jailed and 0
    end,
}

local almanac = {}

local tab, shown, sort = 1, "population", 1
local census, keys = nil, {}

---@param series string
function almanac.show(series)
    session.page, tab, shown = "almanac", 1, series
end

local function draw_history(left, top)
    local rows, group, chosen = {}, nil, nil
    for _, series in ipairs(game.series()) do
        if series.group ~= group then
            group = series.group
            rows[#rows + 1] = { group = group }
        end
        rows[#rows + 1] = series
        chosen = series.name == shown and series or chosen
    end
    kit.list("series", rows, { left, top, 290, HEIGHT }, 24, function(series, x, y, width)
        if not series.name then
            return kit.bold(series.group, x, y + 13, 13, style.TEAL)
        end
        local is_clicked, is_hovered = kit.area("series " .. series.name, x, y, width, 24)
        shown = is_clicked and series.name or shown
        if series == chosen or is_hovered then
            kit.rect(x, y, width, 24, series == chosen and style.GOLD or style.CARD)
        end
        kit.text(series.label, x + 10, y + 12, 13)
        local value = style[series.format](game.state.stats[series.name] or 0)
        kit.bold(value, x + width - 8, y + 12, 13, nil, "right")
    end)
    kit.bold(chosen.label, left + 390, top + 14, 20)
    local values = game.history(chosen.name)
    draw_chart(values, chosen.format, game.state.first_year, left + 390, top + 50, 620, 400)
end

local function draw_factions(left, top)
    kit.list(
        "factions",
        game.factions(),
        { left, top, WIDTH, HEIGHT },
        78,
        function(it, x, y, width)
            kit.rect(x, y, width, 70, style.CARD)
            kit.bold(it.label, x + 16, y + 22, 17)
            kit.text(it.wish, x + 16, y + 48, 14, { color = style.FADED })
            local members = reel.trn("{n} member", "{n} members", it.members)
            kit.text(members, x + width - 330, y + 22, 14)
            kit.meter(it.support, x + width - 330, y + 48, 240)
            kit.bold(style.share(it.support), x + width - 16, y + 36, 20, nil, "right")
        end
    )
end

local function draw_accounts(left, top)
    local entries, total, largest = game.ledger(), 0, 1
    for _, entry in ipairs(entries) do
        total, largest = total + entry.amount, math.max(largest, math.abs(entry.amount))
    end
    kit.bold(reel.tr("The last twelve months"), left, top + 14, 20)
    kit.bold(
        style.money(total),
        left + 440,
        top + 14,
        20,
        total < 0 and style.BAD or style.GOOD,
        "right"
    )
    kit.list("accounts", entries, { left, top + 44, WIDTH, HEIGHT - 44 }, 34, function(entry, x, y)
        local color = entry.amount < 0 and style.BAD or style.GOOD
        local length = math.max(260 * math.abs(entry.amount) / largest, 1)
        kit.text(entry.label, x, y + 15, 15)
        kit.bold(style.money(entry.amount), x + 440, y + 15, 15, color, "right")
        kit.rect(x + 740 - (entry.amount < 0 and length or 0), y + 5, length, 20, color, 3)
    end)
end

---The people in the chosen order, in rows of three.
local function take_census()
    local ids = {}
    for _, id in ipairs(game.people()) do
        keys[id] = SORT_KEYS[sort](game.describe(id))
        ids[#ids + 1] = keys[id] and id or nil
    end
    table.sort(ids, function(one, other)
        return keys[one] < keys[other]
    end)
    local rows = {}
    for first = 1, #ids, 3 do
        rows[#rows + 1] = { ids[first], ids[first + 1], ids[first + 2] }
    end
    kit.rewind_list("census")
    return rows
end

local function draw_census(left, top)
    local chosen = kit.tabs("sort", sort, SORTS, left, top, 640)
    if chosen ~= sort or not census then
        sort = chosen
        census = take_census()
    end
    if #census == 0 then
        kit.text(reel.tr("Nobody."), left, top + 64, 15, { color = style.FADED })
    end
    kit.list("census", census, { left, top + 44, WIDTH, 432 }, 48, function(row, x, y)
        for column, id in ipairs(row) do
            if inspector.person_row(id, nil, x + (column - 1) * 336, y, 330) then
                session.page = nil
            elseif sort <= METERED_SORTS then
                kit.meter(keys[id], x + column * 336 - 76, y + 33, 56)
            end
        end
    end)
end

---Call it while the almanac is shut, since the people then change.
function almanac.forget()
    census = nil
end

function almanac.draw()
    local left, top, is_closed = kit.page(reel.tr("Almanac"), WIDTH + 56, HEIGHT + 104)
    tab = kit.tabs("almanac", tab, TABS, left + 390, top - 51, 580)
    local draw = ({ draw_history, draw_factions, draw_accounts, draw_census })[tab]
    draw(left, top + 8)
    if is_closed then
        session.page = nil
    end
end

return almanac
