-- What all of the 2D has in common.

local style = {}

style.WHITE, style.GOLD = reel.color("#ffffff"), reel.color("#ffd23f")
style.RED, style.FAINT = reel.color("#ff5a4a"), reel.color("#ffffff40")
style.INK, style.PANEL = reel.color("#14161f"), reel.color("#14161fc4")

---Bold text, centred unless `options` says otherwise.
function style.label(text, position, size, anchor, options)
    options = options or {}
    options.size, options.font, options.anchor = size, "bold", anchor
    options.align, options.valign = options.align or "center", "middle"
    reel.draw_text(text, position, options)
end

---Text that stands on the scene, with no panel.
function style.shout(text, position, size, anchor, color)
    style.label(
        text,
        position,
        size,
        anchor,
        { color = color, outline = size / 14, outline_color = style.INK }
    )
end

function style.panel(position, size, anchor)
    reel.draw_rect(position, size, { color = style.PANEL, radius = 14, anchor = anchor })
end

function style.hint(text)
    style.label(
        text,
        { 0, -30 },
        16,
        "bottom",
        { background = style.PANEL, padding = { 18, 8 }, radius = 14 }
    )
end

function style.clock(seconds)
    local hundredths = math.floor(seconds * 100)
    return ("%d:%05.2f"):format(math.floor(hundredths / 6000), hundredths % 6000 / 100)
end

function style.ordinal(place)
    return place .. (({ "st", "nd", "rd" })[place] or "th")
end

---Draws the outline of the lap around a point, and returns what takes the world onto it.
function style.map(map, center, size, anchor)
    local function onto(point)
        local scale = size / map.size
        return {
            center[1] + (point.x - map.middle.x) * scale,
            center[2] + (point.z - map.middle.z) * scale,
        }
    end
    local key = center[1] * 1000 + size
    if not map[key] then
        map[key] = {}
        for index = 1, #map.points + 1 do
            map[key][index] = reel.vec2(onto(map.points[index] or map.points[1]))
        end
    end
    reel.draw_path(map[key], { color = style.PANEL, thickness = 11, anchor = anchor })
    reel.draw_path(map[key], { color = style.WHITE, thickness = 4, anchor = anchor })
    reel.draw_circle(map[key][1], 5, { color = style.RED, anchor = anchor })
    return onto
end

return style
