-- Actions, axes, the pointer and typed text, shown live. Try the keyboard, the mouse and a gamepad.
local input = reel.input
local PANEL, INK, FAINT, LIT = "#232b45", "#eef1fa", "#8a95ba", "#ffc857"
local BUTTONS = { "jump", "fire", "use", "run", "dash" }
local trail, typed = {}, ""

function reel.load()
    input.bind("dash", "key:q pad:b")
end

function reel.tick()
    if input.pressed("dash") then
        input.rumble { seconds = 0.15 }
    end
    typed = typed .. input.text()
    if input.pressed("key:backspace") then
        typed = typed:gsub(utf8.charpattern .. "$", "")
    elseif input.pressed("key:enter") or utf8.len(typed) > 36 then
        typed = ""
    end
    table.insert(trail, input.pointer())
    if #trail > 40 then
        table.remove(trail, 1)
    end
end

local function panel(title, x, y, width, height)
    reel.draw_rect({ x, y }, { width, height }, { color = PANEL, radius = 20 })
    reel.draw_text(title, { x + 28, y + 22 }, { color = FAINT, font = "mono", size = 22 })
end

local function draw_stick(center, push)
    reel.draw_circle(center, 120, { color = "#171d31" })
    reel.draw_line(center, center + push * 120, { color = FAINT, thickness = 10, radius = 1 })
    reel.draw_circle(center + push * 120, 30, { color = LIT, key = 1 })
end

local function draw_button(action, y)
    local is_down = input.down(action)
    reel.draw_text(action, { 548, y + 10 }, { color = INK, size = 28 })
    reel.draw_rect({ 660, y }, { 200, 52 }, { color = is_down and LIT or "#39446b", radius = 12 })
    local label = { color = is_down and PANEL or INK, align = "center", valign = "middle" }
    reel.draw_text("{" .. action .. "}", { 760, y + 26 }, label)
end

function reel.draw()
    reel.draw_fill { color = "#171d31", gradient = "#0e1220" }
    local move, pointer = input.move(), input.pointer()
    panel("move()", 60, 60, 430, 420)
    draw_stick(reel.vec2(275, 265), reel.vec2(move.x, -move.y))
    reel.draw_text("{move_x}  {move_y}", { 275, 425 }, { color = INK, align = "center" })
    panel("down(action)", 520, 60, 370, 420)
    for index, action in ipairs(BUTTONS) do
        draw_button(action, 62 + index * 68)
    end
    panel("pointer()", 920, 60, 300, 420)
    local place = string.format("%.0f, %.0f", pointer.x, pointer.y)
    reel.draw_text(place, { 1070, 425 }, { color = INK, align = "center" })
    panel("text()", 60, 510, 1160, 150)
    local literal = typed:gsub("{", "{{")
    reel.draw_text(literal .. "_", { 88, 575 }, { color = INK, size = 48, font = "mono" })
    for age, point in ipairs(trail) do
        reel.draw_circle(point, age * 0.35, { color = { 0.35, 0.85, 0.8, age / #trail } })
    end
end

function reel.demo()
    local time = reel.time()
    input.hold("move_x", math.cos(time * 3.5) * 0.9)
    input.hold("move_y", math.sin(time * 3.5) * 0.9)
    input.hold("jump", math.max(0, math.sin(time * 4)))
    input.hold("run")
    input.point { 1070 + 100 * math.sin(time * 6), 265 + 110 * math.sin(time * 3) }
    if reel.ticks() % 240 == 1 then
        input.type("Any layout: é ß ж λ ")
    end
end
