-- A canvas keeps what is drawn into it. Each tick adds one short stroke, mirrored twelve times; a
-- rewind takes strokes back.

local SIZE = 640
local CORNER = reel.vec2(120, 40)
local MIDDLE = reel.vec2(SIZE, SIZE) / 2
local INKS = { "#ff5d8f", "#ffb347", "#ffe66d", "#4ecdc4", "#5c9dff", "#b07cff" }

local pen

local function start_over()
    reel.draw_canvas("art", { size = { SIZE, SIZE } })
end

local function ink()
    local index, amount = math.modf(reel.time() * 3)
    return reel.color(INKS[index % #INKS + 1]):lerp(INKS[(index + 1) % #INKS + 1], amount)
end

local function add_stroke(from, to)
    local look = { color = ink(), thickness = 1.5 + to:length() / 70, radius = 1 }
    for turn = 1, 6 do
        reel.draw_push { canvas = "art", position = MIDDLE, rotation = turn * math.pi / 3 }
        reel.draw_line(from, to, look)
        reel.draw_line({ from.x, -from.y }, { to.x, -to.y }, look)
        reel.draw_pop()
    end
end

reel.load = start_over

function reel.tick()
    local point = reel.input.down("fire") and reel.input.pointer() - CORNER - MIDDLE or nil
    if pen and point and point ~= pen then
        add_stroke(pen, point)
    end
    pen = point
    if reel.input.pressed("restart") then
        start_over()
    end
end

function reel.draw()
    reel.draw_fill { color = "#221a3d", gradient = "#100c20" }
    reel.draw_rect(CORNER, { SIZE, SIZE }, { color = "#0b0818", radius = 24 })
    reel.draw_sprite("art", CORNER)

    -- A canvas is drawn like any image: here in part, turned and tinted.
    reel.draw_rect({ 840, 40 }, { 320, 320 }, { color = "#0b0818", radius = 24 })
    reel.draw_sprite("art", { 860, 60 }, { source = { 180, 180, 280, 280 }, color = "#9fe8ff" })
    for index = 0, 1 do
        local center = { 915 + index * 170, 470 }
        reel.draw_circle(center, 75, { color = "#0b0818" })
        local turned =
            { origin = { 0.5, 0.5 }, scale = 0.23, rotation = reel.time() * (index - 0.5) }
        reel.draw_sprite("art", center, turned)
    end
    local hint = { size = 22, align = "center", line_height = 1.5, color = "#c9bfff" }
    reel.draw_text("{fire} paints\n{restart} starts over", { 1000, 600 }, hint)
end

function reel.demo()
    local time = reel.time()
    local radius = 160 - 115 * math.cos(time * 1.6) + 32 * math.sin(time * 17)
    local angle = time * 0.5 + math.cos(time * 17) * 34 / (radius + 40)
    reel.input.point(CORNER + MIDDLE + reel.vec2(math.cos(angle), math.sin(angle)) * radius)
    reel.input.hold("fire")
end
