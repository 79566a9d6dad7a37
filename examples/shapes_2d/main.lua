-- Shapes and text in 2D: a card for each kind. They stay sharp at any size of window.

local CORAL, GOLD, MINT, SKY, PLUM = "#ff6b6b", "#ffd166", "#3ddc97", "#4cc9f0", "#9d7bff"

local function around(angle, radius)
    return reel.vec2(math.cos(angle) * radius, math.sin(angle) * radius)
end

-- Each card is drawn about {0, 0}.
local cards = {}

function cards.rect(time)
    for index = 1, 5 do
        local size = { 26, 85 + 55 * math.sin(time * 2 + index) }
        local look = { origin = { 0.5, 1 }, radius = 8, color = SKY, gradient = PLUM }
        reel.draw_rect({ index * 38 - 114, 70 }, size, look)
    end
end

function cards.circle(time)
    reel.draw_circle({ 0, 0 }, 34, { color = GOLD, gradient = CORAL })
    for index, color in ipairs { MINT, SKY } do
        local orbit = 32 + 22 * index
        reel.draw_circle({ 0, 0 }, orbit, { thickness = 1.5, color = "#ffffff40" })
        reel.draw_circle(around(time * 3 / index, orbit), 5 + 2 * index, { color = color })
    end
end

function cards.arc(time)
    for index, color in ipairs { CORAL, MINT, SKY } do
        local radius, angle = 98 - 20 * index, 1.8 + 1.6 * math.sin(time + index * 4)
        reel.draw_circle({ 0, 0 }, radius, { thickness = 15, color = reel.color(color, 0.15) })
        local look = { thickness = 15, radius = 1, color = color }
        reel.draw_arc({ 0, 0 }, radius, -math.pi / 2, angle, look)
    end
end

function cards.path(time)
    local points = {}
    for x = -100, 100, 2 do
        table.insert(points, { x, math.sin(x / 13 - time * 3) * 60 * math.cos(x / 70) })
    end
    reel.draw_line({ -110, 0 }, { 110, 0 }, { color = "#ffffff40" })
    reel.draw_path(points, { thickness = 7, radius = 1, color = MINT, gradient = PLUM })
end

function cards.polygon(time)
    local points = {}
    for index = 1, 10 do
        points[index] = around(index * math.pi / 5 + time / 2, index % 2 == 0 and 78 or 38)
    end
    reel.draw_polygon(points, { color = GOLD, gradient = CORAL })
    reel.draw_polygon(points, { thickness = 4, radius = 1 })
end

function cards.blend(time)
    reel.draw_push { blend = "add" }
    for index, color in ipairs { "#e02030", "#10b040", "#1040d0" } do
        reel.draw_circle(around(time + index * math.pi * 2 / 3, 30), 50, { color = color })
    end
    reel.draw_pop()
end

function cards.clip(time)
    reel.draw_push { rotation = math.sin(time) / 4, clip = { -85, -55, 170, 110 } }
    reel.draw_fill { color = "#fff3d6" }
    for x = -160, 160, 40 do
        local top = reel.vec2(x + time * 30 % 40, -70)
        reel.draw_line(top, top + { -70, 140 }, { thickness = 18, color = CORAL })
    end
    reel.draw_pop()
end

function cards.text()
    local title = { size = 52, font = "bold", align = "center", color = GOLD, outline = 3 }
    reel.draw_text("Hello!", { 0, -84 }, title)
    local greetings = "Grüß dich, привет, γειά σου, cześć"
    reel.draw_text(greetings, { 0, -18 }, { size = 19, align = "center", wrap = 190 })
    local key = { size = 17, font = "mono", align = "center", background = "#6247c9", radius = 8 }
    reel.draw_text("{jump} jumps", { 0, 50 }, key)
end

local ORDER = { "rect", "circle", "arc", "path", "polygon", "blend", "clip", "text" }

function reel.draw()
    reel.draw_fill { color = "#1b1f3b", gradient = "#0e1022" }
    for index, name in ipairs(ORDER) do
        local column, row = (index - 1) % 4, math.floor((index - 1) / 4)
        reel.draw_push { position = { 181 + column * 306, 194 + row * 332 } }
        local card = { origin = { 0.5, 0.5 }, radius = 22, color = "#2b3160", gradient = "#21264a" }
        reel.draw_rect({ 0, 0 }, { 282, 308 }, card)
        reel.draw_text(name, { 0, 108 }, { font = "mono", align = "center", color = "#aab2e8" })
        reel.draw_push { position = { 0, -22 }, scale = 1.15 }
        cards[name](reel.time())
        reel.draw_pop()
        reel.draw_pop()
    end
end
