-- Text in several scripts and directions, wrapped as it is resized; pixel and sheet fonts; and
-- letters filled with a gradient, a texture or a shader.
local PARAGRAPHS = {
    {
        "Russian",
        "Паром уходит на рассвете. Возьми фонарь и 20 монет.",
    },
    {
        "Greek",
        "Το πλοίο φεύγει την αυγή. Πάρε ένα φανάρι και 20 νομίσματα.",
    },
    {
        "Arabic",
        "تغادر السفينة عند الفجر. خذ معك مصباحًا و20 قطعة نقدية.",
    },
    { "Hebrew", "המעבורת יוצאת עם שחר. קח פנס (ועוד 20 מטבעות)." },
    {
        "Chinese, from an installed font",
        "渡船在黎明时出发。请带上一盏灯笼和20枚金币。",
    },
    { "A caret and a selection", "The ferry leaves at dawn. Take a lantern and 20 coins." },
}

local time = 0

function reel.load()
    reel.draw_font_sheet(
        "lamps",
        "digits.png",
        { cell_size = { 9, 13 }, characters = "0123456789" }
    )
end

function reel.tick(dt)
    time = time + dt
end

local function draw_card(index, title, text)
    local width = 345 + 35 * math.cos(time * math.pi)
    reel.draw_push {
        position = { 50 + (index - 1) % 3 * 400, 180 + math.floor((index - 1) / 3) * 175 },
    }
    reel.draw_rect({ 0, 0 }, { width, 160 }, { color = "#ffffff12", radius = 12 })
    reel.draw_text(title, { 18, 12 }, { size = 15, color = "#8fa6cf" })
    local style = { size = 24, wrap = width - 36, line_height = 1.4 }
    if index == #PARAGRAPHS then
        style.caret, style.caret_color = 24, time % 1 < 0.6 and "white" or nil
        style.selection, style.selection_color = 10, "#3f6fd0"
    end
    reel.draw_text(text, { 18, 42 }, style)
    reel.draw_pop()
end

function reel.draw()
    reel.draw_fill { color = "#1d2745", gradient = "#11131f" }
    local title = { size = 76, font = "bold", outline = 3, shadow = { 0, 5 } }
    reel.draw_push { shader = "wave.glsl" }
    reel.draw_text("Shader", { 900, 45 }, title)
    reel.draw_pop()
    title.texture = "brass.png"
    reel.draw_text("Texture", { 490, 45 }, title)
    title.texture, title.color, title.gradient = nil, "#fff3b0", "#ff4f6d"
    reel.draw_text("Gradient", { 50, 45 }, title)
    for index, paragraph in ipairs(PARAGRAPHS) do
        draw_card(index, paragraph[1], paragraph[2])
    end
    local lines = "Five quirky wizards jump, box & sigh: 0123456789 ♥ ★ →\n"
        .. "Déjà vu, señor? Größe! Zażółć. Съешь ещё этих булок."
    reel.draw_text(lines, { 50, 565 }, { font = "pixel", size = 30, color = "#ffe9c7" })
    reel.draw_text(lines, { 50, 650 }, { font = "pixel", color = "#8fa6cf" })
    local score = ("%06d"):format(math.floor(time * 1234))
    reel.draw_text(score, { 1235, 570 }, { font_file = "lamps", size = 65, align = "right" })
end
