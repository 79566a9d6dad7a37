-- The page on which the player sets wages, policies and exports.

local game = require("rules.game")
local kit = require("screens.kit")
local news = require("screens.news")
local session = require("session")
local style = require("screens.style")

local WIDTH, HEIGHT = 1024, 480
local TABS = { reel.tr("Wages"), reel.tr("Policies"), reel.tr("Exports") }
local COLUMNS = { reel.tr("In store"), reel.tr("Last cargo"), reel.tr("It paid") }

local government = {}

local tab = 1

local function count_units()
    local counts = {}
    for _, id in ipairs(game.people()) do
        local unit = game.looks(id).unit
        counts[unit] = (counts[unit] or 0) + 1
    end
    return counts
end

local function draw_wage(unit, workers, x, y)
    local wage = game.state.wages[unit.name]
    kit.rect(x, y, 496, 46, style.CARD)
    reel.draw_circle({ x + 18, y + 23 }, 8, { color = unit.color or style.TEAL })
    kit.bold(unit.label, x + 34, y + 15, 14)
    local staff = reel.trn("{n} worker", "{n} workers", workers)
    kit.text(staff, x + 34, y + 33, 12, { color = style.FADED })
    local range = { low = 1, high = game.MOST_WAGE, step = 1 }
    local wanted = kit.slider("wage " .. unit.name, wage, range, x + 200, y + 23, 220)
    kit.bold(style.money(wage), x + 484, y + 23, 16, nil, "right")
    if wanted ~= wage then
        game.set_wage(unit.name, wanted)
    end
end

local function draw_wages(left, top)
    local counts, rows, paid, payroll = count_units(), {}, {}, 0
    for _, unit in ipairs(game.tables.units) do
        if game.state.wages[unit.name] then
            local row = math.floor(#paid / 2) + 1
            paid[#paid + 1] = unit
            rows[row] = rows[row] or {}
            table.insert(rows[row], unit)
            payroll = payroll + game.state.wages[unit.name] * (counts[unit.name] or 0)
        end
    end
    kit.list("wages", rows, { left, top, WIDTH, 416 }, 52, function(row, x, y)
        for column, unit in ipairs(row) do
            draw_wage(unit, counts[unit.name] or 0, x + (column - 1) * 508, y)
        end
    end)
    local y = top + HEIGHT - 44
    kit.bold(
        reel.tr("Payroll: {money} a month", { money = style.money(payroll) }),
        left,
        y + 18,
        18
    )
    local is_cut = kit.button("cut wages", reel.tr("$1 less for all"), left + 592, y, 200, 36)
    local is_raised = kit.button("raise wages", reel.tr("$1 more for all"), left + 804, y, 200, 36)
    for _, unit in ipairs((is_cut or is_raised) and paid or {}) do
        local wage = game.state.wages[unit.name] + (is_cut and -1 or 1)
        game.set_wage(unit.name, math.max(1, math.min(wage, game.MOST_WAGE)))
    end
end

local function draw_policy(policy, x, y, width)
    local value = game.state.policies[policy.name]
    kit.rect(x, y, width, 60, style.CARD)
    kit.bold(policy.label, x + 16, y + 18, 15)
    kit.text(policy.description, x + 16, y + 41, 13, { color = style.FADED, wrap = width - 350 })
    local name, wanted = "policy " .. policy.name, value
    if policy.low == 0 and policy.high == 1 and policy.step == 1 then
        local is_on = value == 1
        local label = is_on and reel.tr("In force") or reel.tr("Not in force")
        local def = { color = is_on and style.GOOD or style.FADED }
        if kit.button(name, label, x + width - 186, y + 13, 170, 34, def) then
            wanted = 1 - value
        end
    else
        wanted = kit.slider(name, value, policy, x + width - 310, y + 30, 210)
        kit.bold(style.setting(value, policy.step), x + width - 16, y + 30, 16, nil, "right")
    end
    if wanted ~= value then
        local is_done, reason = game.set_policy(policy.name, wanted)
        if not is_done then
            news.answer(false, reason)
        end
    end
end

local function draw_policies(left, top)
    kit.list("policies", game.tables.policies, { left, top, WIDTH, HEIGHT }, 66, draw_policy)
end

local function draw_good(good, x, y, width)
    kit.rect(x, y, width, 44, style.CARD)
    kit.bold(good.label, x + 16, y + 22, 15)
    local change = good.price / good.usual - 1
    local trend = (change < 0 and "▼ " or "▲ ") .. style.share(math.abs(change))
    kit.bold(("$%.2f"):format(good.price), x + 290, y + 22, 15, nil, "right")
    kit.bold(trend, x + 304, y + 22, 12, change < 0 and style.BAD or style.GOOD)
    for column, figure in ipairs {
        style.count(good.stock),
        style.count(good.sold),
        style.money(good.earned),
    } do
        kit.text(figure, x + 350 + 140 * column, y + 22, 15, { align = "right" })
    end
    local label = good.is_held and reel.tr("Kept in store") or reel.tr("For sale")
    local def = { color = good.is_held and style.FADED or style.GOOD, size = 14 }
    if
        good.shipped
        and kit.button("export " .. good.name, label, x + width - 186, y + 6, 178, 32, def)
    then
        news.answer(game.set_export(good.name, good.is_held))
    end
end

local function draw_exports(left, top)
    kit.bold(reel.tr("Price"), left + 290, top + 10, 13, style.FADED, "right")
    for column, heading in ipairs(COLUMNS) do
        kit.bold(heading, left + 350 + 140 * column, top + 10, 13, style.FADED, "right")
    end
    kit.list("goods", game.exports(), { left, top + 28, WIDTH, HEIGHT - 28 }, 50, draw_good)
end

function government.draw()
    local left, top, is_closed = kit.page(reel.tr("Government"), WIDTH + 56, HEIGHT + 104)
    tab = kit.tabs("government", tab, TABS, left + 390, top - 51, 580)
    local draw = ({ draw_wages, draw_policies, draw_exports })[tab]
    draw(left, top + 8)
    if is_closed then
        session.page = nil
    end
end

return government
