-- How a citizen's traits show, in the street and in a portrait.

local game = require("rules.game")

local SKINS = { "#f8d2b0", "#eab68a", "#cf9464", "#a86c44", "#7a4c30" }
local HAIRS = { "#e8c268", "#b8602c", "#6a4226", "#3a281e", "#221c1c" }
local CLOTHES = { "#f4eee0", "#e2574c", "#f2b13c", "#38a89c", "#4a78c8", "#b064b8", "#f08ca8" }
local TROUSERS = { "#e8dcc0", "#4a5c84", "#7a5c40", "#50545c" }
local GREY = reel.color("#e4e4e4")
local STYLES = {
    female = { "hair_long", "hair_bun", "hair_curly", "hair_long" },
    male = { "hair_short", "hair_curly", "hair_short", "hair_short" },
}
local HATS = {
    farmer = "hat",
    planter = "hat",
    fisher = "hat",
    officer = "cap",
    miner = "cap",
    docker = "cap",
}
local ADULT_AGE = 17

---@class Appearance
---@field is_female boolean
---@field age number
---@field scale number
---@field is_stout boolean
---@field skin reel.color
---@field hair reel.color
---@field shirt reel.color
---@field legs reel.color
---@field hair_style? string none for the bald
---@field hat? string
---@field hat_color reel.color
---@field has_beard boolean
---@field has_glasses boolean

local function pick(list, share)
    return list[math.min(math.floor(share * #list) + 1, #list)]
end

local function blend(colors, share)
    local at = share * (#colors - 1)
    local index = math.min(math.floor(at), #colors - 2)
    return reel.color(colors[index + 1]):lerp(reel.color(colors[index + 2]), at - index)
end

---@param id integer
---@return Appearance
return function(id)
    local looks = game.looks(id)
    local unit = game.tables.units[looks.unit]
    local is_female, is_adult = looks.sex == "female", looks.age >= ADULT_AGE
    local own_color = reel.color(pick(CLOTHES, looks.dress))
    local shirt = unit and unit.color and reel.color(unit.color) or own_color
    local hat = HATS[looks.unit] or (is_adult and looks.hat > 0.72 and "hat") or nil
    local is_bald = not is_female and looks.age > 45 and looks.hair_style > 0.7
    return {
        is_female = is_female,
        age = looks.age,
        scale = (0.88 + 0.24 * looks.height) * math.min(0.42 + 0.58 * looks.age / ADULT_AGE, 1),
        is_stout = is_adult and looks.build > 0.62,
        skin = blend(SKINS, looks.skin),
        hair = blend(HAIRS, looks.hair):lerp(GREY, reel.clamp((looks.age - 45) / 22, 0, 1)),
        shirt = shirt,
        legs = is_female and own_color or reel.color(pick(TROUSERS, looks.dress)),
        hair_style = not is_bald and pick(STYLES[looks.sex], looks.hair_style) or nil,
        hat = hat,
        hat_color = hat == "cap" and shirt or reel.color("#f0d488"),
        has_beard = is_adult and not is_female and looks.beard > 0.6,
        has_glasses = looks.glasses + looks.age / 300 > 0.9,
    }
end
