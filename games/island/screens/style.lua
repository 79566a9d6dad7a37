-- The colours of the interface, and how it writes numbers.

local game = require("rules.game")

local MONTHS = {
    reel.tr("January"),
    reel.tr("February"),
    reel.tr("March"),
    reel.tr("April"),
    reel.tr("May"),
    reel.tr("June"),
    reel.tr("July"),
    reel.tr("August"),
    reel.tr("September"),
    reel.tr("October"),
    reel.tr("November"),
    reel.tr("December"),
}

local style = {
    PAPER = reel.color("#fbf3de"),
    CARD = reel.color("#efe3c4"),
    LINE = reel.color("#d9caa2"),
    INK = reel.color("#2b3238"),
    FADED = reel.color("#756c58"),
    NIGHT = reel.color("#12343ff0"),
    TEAL = reel.color("#17807e"),
    GOLD = reel.color("#ffc93c"),
    GOOD = reel.color("#3f9a48"),
    FAIR = reel.color("#e0a020"),
    LOAN = reel.color("#b06c00"),
    BAD = reel.color("#cf4434"),
    WHITE = reel.color("#ffffff"),
    MIST = reel.color("#a9cdd0"),
}

---A whole number, with thin spaces between its thousands, which every language reads alike.
---@param number number
---@return string
function style.count(number)
    local digits, found = ("%.0f"):format(math.abs(number)), 1
    local sign = number < 0 and digits ~= "0" and "−" or ""
    while found > 0 do
        digits, found = digits:gsub("^(%d+)(%d%d%d)", "%1\u{202f}%2")
    end
    return sign .. digits
end

---@param amount number
---@return string
function style.money(amount)
    return (amount < -0.5 and "−$" or "$") .. style.count(math.abs(amount))
end

---@param share number
---@return string
function style.share(share)
    return ("%.0f%%"):format(share * 100)
end

---A setting's value, with as many decimals as its step has.
---@param value number
---@param step number
---@return string
function style.setting(value, step)
    return step >= 1 and style.count(value) or ("%.2f"):format(value)
end

---@param share number
---@return reel.color
function style.verdict(share)
    return share < 0.35 and style.BAD or share < 0.55 and style.FAIR or style.GOOD
end

---@return string
function style.date()
    return reel.tr("{month} {year}", { month = MONTHS[game.state.month], year = game.state.year })
end

return style
