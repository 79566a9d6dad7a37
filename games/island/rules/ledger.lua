-- The treasury, and what has gone in and out of it in the last twelve months.

local state = require("rules.state")

local MONTHS = 12

local ledger = {}

ledger.ACCOUNTS = {
    { name = "exports", label = reel.tr("Exports") },
    { name = "tourism", label = reel.tr("Tourism") },
    { name = "rents", label = reel.tr("Rents") },
    { name = "fees", label = reel.tr("Fees") },
    { name = "wages", label = reel.tr("Wages") },
    { name = "welfare", label = reel.tr("Pensions and benefits") },
    { name = "upkeep", label = reel.tr("Upkeep") },
    { name = "imports", label = reel.tr("Imported food") },
    { name = "interest", label = reel.tr("Interest") },
    { name = "building", label = reel.tr("Construction"), is_capital = true },
    { name = "other", label = reel.tr("Other"), is_capital = true },
}

---@param account string
---@param amount number Income is above 0.
function ledger.book(account, amount)
    state.treasury = state.treasury + amount
    state.accounts[account] = (state.accounts[account] or 0) + amount
end

function ledger.close_month()
    table.insert(state.books, state.accounts)
    if #state.books > MONTHS then
        table.remove(state.books, 1)
    end
    state.accounts = {}
end

---A year of one account. While the books are shorter, it is scaled up.
---@param account string
---@return number
function ledger.yearly(account)
    local sum = 0
    for _, month in ipairs(state.books) do
        sum = sum + (month[account] or 0)
    end
    return sum * MONTHS / math.max(#state.books, 1)
end

---A year's income less its running costs.
---@return number
function ledger.balance()
    local sum = 0
    for _, account in ipairs(ledger.ACCOUNTS) do
        sum = sum + (account.is_capital and 0 or ledger.yearly(account.name))
    end
    return sum
end

return ledger
