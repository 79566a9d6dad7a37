-- Shaders: sky.glsl colours a rectangle, and lake.glsl ripples a canvas that holds the shore. Edit
-- either while the game runs.

local WIDTH, SHORE = 1280, 460

local wind = 1

local function ridge(seed, height, step)
    local points = { { WIDTH, SHORE }, { 0, SHORE } }
    for x = 0, WIDTH, step do
        local peak = math.abs(math.sin(x / 190 + seed)) + 0.22 * math.sin(x * seed)
        table.insert(points, { x, SHORE - height * (1.3 - peak) })
    end
    return points
end

local function draw_shore()
    reel.draw_push { shader = "sky.glsl" }
    reel.draw_rect({ 0, 0 }, { WIDTH, SHORE }, { color = "#060b24", gradient = "#16406a" })
    reel.draw_pop()
    reel.draw_polygon(ridge(2.1, 150, 32), { color = "#b5d9ee", gradient = "#1c3a60" })
    reel.draw_polygon(ridge(4.3, 62, 40), { color = "#17304f", gradient = "#0c1a30" })
    for x = 0, WIDTH, 13 do
        local height = (x - 700) ^ 2 / 5200 + 16 * math.sin(x * 1.7)
        local pine = { { x - height / 4, SHORE }, { x + height / 4, SHORE }, { x, SHORE - height } }
        reel.draw_polygon(pine, { color = "#040a16" })
    end
    reel.draw_polygon(
        { { 662, SHORE }, { 738, SHORE }, { 700, SHORE - 46 } },
        { color = "#ff9a3c" }
    )
    reel.draw_polygon(
        { { 688, SHORE }, { 712, SHORE }, { 700, SHORE - 32 } },
        { color = "#fff0b0" }
    )
end

function reel.tick(dt)
    wind = reel.clamp(wind + reel.input.axis("move_x") * 2 * dt, 0, 4)
end

function reel.draw()
    reel.draw_canvas("shore", { size = { WIDTH, SHORE } })
    reel.draw_push { canvas = "shore" }
    draw_shore()
    reel.draw_pop()

    reel.draw_fill { color = "black" }
    reel.draw_sprite("shore", { 0, 0 })
    reel.draw_push { shader = "lake.glsl" }
    reel.draw_uniform("wind", wind)
    local mirror = { size = { WIDTH, 720 - SHORE }, flip_y = true, color = "#8fa8c8" }
    reel.draw_sprite("shore", { 0, SHORE }, mirror)
    reel.draw_pop()
    reel.draw_text("{move_x} changes the wind", { 0, -20 }, { anchor = "bottom", size = 20 })
end
