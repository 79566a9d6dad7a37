-- A line graph of the island's quarters.

local kit = require("screens.kit")
local style = require("screens.style")

local MOST_POINTS = 400

---A round step that cuts a span into about `parts`.
local function round_step(span, parts)
    local power = 10 ^ math.floor(math.log(span / parts, 10))
    for _, factor in ipairs { 1, 2, 5 } do
        if span / (power * factor) <= parts then
            return power * factor
        end
    end
    return power * 10
end

---The lowest and highest values of the scale, and the step between its lines.
local function scale_of(values, format)
    local low, high = 0, format == "share" and 1 or 5
    for _, value in ipairs(values) do
        low, high = math.min(low, value), math.max(high, value)
    end
    local step = round_step(high - low, 6)
    return math.floor(low / step) * step, math.ceil(high / step - 1e-6) * step, step
end

---@param values number[] one for each quarter
---@param format "count"|"money"|"share"
---@param first_year integer
return function(values, format, first_year, x, y, width, height)
    local write = style[format]
    local low, high, step = scale_of(values, format)
    local quarters = math.max(#values - 1, 8)
    local function place(quarter, value)
        return { x + width * quarter / quarters, y + height * (high - value) / (high - low) }
    end
    for value = low, high + step / 2, step do
        local level = place(0, value)[2]
        local color = math.abs(value) < step / 2 and style.FADED or style.LINE
        reel.draw_line({ x, level }, { x + width, level }, { color = color })
        kit.text(write(value), x - 10, level, 12, { align = "right", color = style.FADED })
    end
    for year = 0, math.floor(quarters / 4), math.ceil(round_step(quarters / 4, 10)) do
        local def = { align = "center", color = style.FADED }
        kit.text(tostring(first_year + year), place(year * 4, 0)[1], y + height + 16, 12, def)
    end
    if #values == 0 then
        return
    end
    local points, stride = {}, math.ceil(#values / MOST_POINTS)
    for index = (#values - 1) % stride + 1, #values, stride do
        points[#points + 1] = place(index - 1, values[index])
    end
    if #points > 1 then
        local area = { { points[#points][1], y + height + 1 }, { points[1][1], y + height + 1 } }
        table.move(points, 1, #points, 3, area)
        reel.draw_polygon(area, { color = "#17807e50", gradient = "#17807e08" })
        reel.draw_path(points, { color = style.TEAL, thickness = 3, radius = 1 })
    end
    local index = #values
    if kit.is_over(x, y, width, height) then
        local quarter = math.floor((reel.input.pointer().x - x) / width * quarters + 0.5)
        index = math.min(quarter + 1, #values)
        kit.tip(("%d: %s"):format(first_year + math.floor((index - 1) / 4), write(values[index])))
    end
    reel.draw_circle(place(index - 1, values[index]), 7, { color = style.TEAL })
    reel.draw_circle(place(index - 1, values[index]), 4, { color = style.GOLD })
end
