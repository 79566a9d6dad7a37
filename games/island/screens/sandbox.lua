-- The sandbox's settings, beside the island that they make.

local camera = require("scene.camera")
local flow = require("flow")
local game = require("rules.game")
local kit = require("screens.kit")
local scene = require("scene")
local session = require("session")
local style = require("screens.style")

local SHAPES_LAND =
    { seed = true, land = true, mountains = true, ranges = true, rain = true, rivers = true }

local sandbox = {}

local values = {}
local is_changed = false

local function preview()
    is_changed = false
    game.preview(values)
    scene.show_wilderness()
    camera.look_at(reel.vec3(0, 0, 0), 1, reel.vec2(170, 0))
end

function sandbox.open()
    for _, setting in ipairs(game.settings()) do
        values[setting.name] = values[setting.name] or setting.default
    end
    session.page = "sandbox"
    preview()
end

local function draw_setting(setting, y)
    local value = values[setting.name]
    kit.text(setting.label, 36, y, 13)
    kit.bold(style.setting(value, setting.step), 316, y, 13, nil, "right")
    local wanted, is_held = kit.slider(setting.name, value, setting, 42, y + 20, 268)
    values[setting.name] = wanted
    is_changed = is_changed or (wanted ~= value and SHAPES_LAND[setting.name] == true)
    return is_held
end

function sandbox.draw()
    kit.panel(16, 16, 320, 688)
    kit.bold(reel.tr("Sandbox"), 36, 48, 24, style.TEAL)
    local is_held = false
    for index, setting in ipairs(game.settings()) do
        is_held = draw_setting(setting, 40 + 46 * index) or is_held
        if setting.name == "seed" then
            local def = { color = style.CARD }
            if kit.button("another", reel.tr("Another island"), 36, 590, 280, 38, def) then
                values.seed, is_changed = reel.random_int(setting.low, setting.high), true
            end
        end
    end
    local facts = game.terrain():island_facts()
    local summary = reel.tr("{land} hectares of land, {level} of them level", {
        land = style.count(facts.land / 10000),
        level = style.count(facts.level_land / 10000),
    })
    local def = { color = style.WHITE, background = style.NIGHT, align = "center", radius = 9 }
    kit.text(summary, 810, 684, 16, def)
    if is_changed and not is_held then
        preview()
    end
    if
        kit.button("start", reel.tr("Play"), 36, 640, 280, 46, { color = style.GOLD, size = 18 })
    then
        local settings = {}
        for name, value in pairs(values) do
            settings[name] = value
        end
        is_changed = not flow.play(settings)
    elseif kit.button("close", "×", 284, 30, 36, 36, { color = style.CARD, size = 20 }) then
        flow.show_title()
    end
end

return sandbox
