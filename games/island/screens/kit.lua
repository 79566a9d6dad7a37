-- Panels, buttons, sliders and lists, which are drawn and answer the mouse in one call.

local sounds = require("sounds")
local style = require("screens.style")

local SHADOW, HOVER = reel.color("#06202838"), reel.color("#ffffff38")

local kit = {}

---The middle of each control that can be used now, by name. The demo and the tests aim at these.
---@type table<string, reel.vec2>
kit.places = {}
---Whether the pointer is on a panel, and so not on the island.
kit.is_covered = false

local pointer_x, pointer_y, is_pressed, is_live = 0, 0, false, true
local dragged, tip, tip_place
local scrolls = {}
-- Inside a list that scrolls, the wheel is not for its sliders.
local is_scrollable = false

function kit.begin()
    pointer_x, pointer_y = reel.input.pointer():unpack()
    is_pressed = reel.input.pressed("mouse:left")
    dragged = reel.input.down("mouse:left") and dragged or nil
    kit.places, kit.is_covered, is_live, tip = {}, dragged ~= nil, true, nil
end

---Makes what follows deaf, as under a page, or live again.
---@param live boolean
function kit.listen(live)
    is_live = live
end

---@return boolean
function kit.is_over(x, y, width, height)
    local across, down = pointer_x - x, pointer_y - y
    return is_live and across >= 0 and across < width and down >= 0 and down < height
end

---Takes this tick's click, if no control has.
---@return boolean
function kit.take_click()
    local was_pressed = is_pressed
    is_pressed = false
    return was_pressed
end

---An area that can be clicked.
---@param name string
---@return boolean is_clicked, boolean is_hovered
function kit.area(name, x, y, width, height)
    if is_live then
        kit.places[name] = reel.vec2(x + width / 2, y + height / 2)
    end
    local is_hovered = kit.is_over(x, y, width, height)
    local is_clicked = is_hovered and kit.take_click()
    kit.is_covered = kit.is_covered or is_hovered
    if is_clicked then
        sounds.play("click")
    end
    return is_clicked, is_hovered
end

function kit.rect(x, y, width, height, color, radius)
    reel.draw_rect({ x, y }, { width, height }, { color = color, radius = radius or 7 })
end

---@param color? reel.color
function kit.panel(x, y, width, height, color)
    kit.rect(x - 1, y + 1, width + 2, height + 3, SHADOW, 13)
    kit.rect(x, y, width, height, color or style.PAPER, 12)
    kit.is_covered = kit.is_covered or kit.is_over(x, y, width, height)
end

---One line, whose middle is at `y`.
---@param text string
---@param def? reel.text_def
function kit.text(text, x, y, size, def)
    def = def or {}
    def.size, def.color, def.valign = size, def.color or style.INK, def.valign or "middle"
    reel.draw_text(text, { x, y }, def)
end

function kit.bold(text, x, y, size, color, align)
    kit.text(text, x, y, size, { font = "bold", color = color, align = align })
end

---Lines that run down from `y`.
function kit.paragraph(text, x, y, width, size, color)
    kit.text(text, x, y, size, { color = color, wrap = width, valign = "top" })
end

---@class ButtonDef
---@field is_on? boolean
---@field is_off? boolean it cannot be used
---@field color? reel.color
---@field size? number
---@field tip? string

---@param name string
---@param label string
---@param def? ButtonDef
---@return boolean is_clicked
function kit.button(name, label, x, y, width, height, def)
    def = def or {}
    local color = def.is_off and style.LINE or def.is_on and style.GOLD or def.color or style.TEAL
    local is_light = color == style.GOLD or color == style.CARD
    kit.rect(x, y, width, height, color)
    local is_clicked, is_hovered = false, false
    if not def.is_off then
        is_clicked, is_hovered = kit.area(name, x, y, width, height)
    end
    if is_hovered then
        kit.rect(x, y, width, height, HOVER)
        kit.tip(def.tip)
    end
    kit.text(label, x + width / 2, y + height / 2, def.size or 15, {
        font = "bold",
        align = "center",
        wrap = width - 6,
        line_height = 1,
        color = def.is_off and style.FADED or is_light and style.INK or style.WHITE,
    })
    return is_clicked
end

---A row of tabs. It gives the index of the open one.
---@param labels string[]
---@return integer
function kit.tabs(name, open, labels, x, y, width)
    local each = (width + 4) / #labels
    for index, label in ipairs(labels) do
        local def = { color = index == open and style.TEAL or style.CARD, size = 13 }
        if
            kit.button(name .. " " .. index, label, x + (index - 1) * each, y, each - 4, 30, def)
        then
            open = index
        end
    end
    return open
end

---A bar whose middle is at `y`.
function kit.meter(share, x, y, width, color, track)
    kit.rect(x, y - 4, width, 8, track or style.LINE, 4)
    if share > 0 then
        local filled = math.max(width * math.min(share, 1), 8)
        kit.rect(x, y - 4, filled, 8, color or style.verdict(share), 4)
    end
end

local function is_dragged(name, x, y, width, height)
    dragged = kit.area(name, x, y, width, height) and name or dragged
    return dragged == name
end

---@param range { low: number, high: number, step: number }
---@return number value, boolean is_held
function kit.slider(name, value, range, x, y, width)
    local span = range.high - range.low
    local is_held = is_dragged(name, x - 9, y - 12, width + 18, 24)
    local steps
    if is_held then
        steps = (pointer_x - x) / width * span / range.step
    elseif
        not is_scrollable
        and kit.is_over(x, y - 12, width, 24)
        and reel.input.axis("mouse:wheel") ~= 0
    then
        steps = (value - range.low) / range.step + reel.input.axis("mouse:wheel")
    end
    if steps then
        value = range.low + math.floor(steps + 0.5) * range.step
        value = math.max(range.low, math.min(value, range.high))
    end
    local share = reel.clamp((value - range.low) / span, 0, 1)
    kit.meter(share, x, y, width, style.TEAL)
    reel.draw_circle({ x + share * width, y }, 9, { color = style.TEAL })
    reel.draw_circle({ x + share * width, y }, 6, { color = is_held and style.GOLD or style.PAPER })
    return value, is_held
end

---Draws the rows of a list that fit into a box, and scrolls by the wheel or its bar.
---@generic T
---@param items T[]
---@param box number[] left, top, width and height
---@param draw_row fun(item: T, x: number, y: number, width: number, index: integer)
function kit.list(name, items, box, row_height, draw_row)
    local x, y, width, height = table.unpack(box)
    local fitting = math.floor(height / row_height)
    local hidden = math.max(#items - fitting, 0)
    local skipped = scrolls[name] or 0
    if hidden > 0 then
        local thumb = math.max(height * fitting / #items, 24)
        if is_dragged(name, x + width - 12, y, 16, height) then
            skipped = (pointer_y - y - thumb / 2) / (height - thumb) * hidden
        elseif kit.is_over(x, y, width, height) then
            skipped = skipped - 2 * reel.input.axis("mouse:wheel")
        end
        skipped = math.floor(reel.clamp(skipped + 0.5, 0, hidden))
        kit.rect(x + width - 7, y, 7, height, style.CARD, 3)
        kit.rect(x + width - 7, y + (height - thumb) * skipped / hidden, 7, thumb, style.FADED, 3)
        width = width - 16
    else
        skipped = 0
    end
    scrolls[name], is_scrollable = skipped, hidden > 0
    for row = 1, math.min(fitting, #items) do
        draw_row(items[skipped + row], x, y + (row - 1) * row_height, width, skipped + row)
    end
    is_scrollable = false
end

---@param name string
function kit.rewind_list(name)
    scrolls[name] = nil
end

---Dims the island, and draws a page's paper in the middle, with its heading.
---@return number left, number top, boolean is_closed
function kit.page(heading, width, height)
    local x, y = (1280 - width) / 2, (720 - height) / 2
    reel.draw_fill { color = "#08222c90" }
    kit.panel(x, y, width, height)
    kit.bold(heading, x + 28, y + 36, 26, style.TEAL)
    local def = { color = style.CARD, size = 20 }
    return x + 28, y + 72, kit.button("close", "×", x + width - 54, y + 18, 36, 36, def)
end

---Shows text by the pointer in this tick.
---@param text? string
---@param place? reel.vec2 a point to stand on, instead
function kit.tip(text, place)
    tip, tip_place = text, place
end

function kit.finish()
    if not tip then
        return
    end
    local def = { color = style.WHITE, background = style.NIGHT, padding = { 10, 7 }, radius = 7 }
    def.wrap, def.align, def.valign = 320, "center", "bottom"
    local x, y = pointer_x, pointer_y - 26
    if tip_place then
        x, y = tip_place:unpack()
    elseif y < 90 then
        y, def.valign = pointer_y + 34, "top"
    end
    kit.text(tip, reel.clamp(x, 176, 1104), y, 14, def)
end

return kit
