-- A face, drawn from the same traits as the figure in the street.

local INK, WHITE = reel.color("#2a2226"), reel.color("#ffffff")

local function disc(x, y, radius, color)
    reel.draw_circle({ x, y }, radius, { color = color })
end

local function slab(x, y, width, height, radius, color)
    reel.draw_rect({ x - width / 2, y }, { width, height }, { color = color, radius = radius })
end

local function stroke(points, thickness, color)
    reel.draw_path(points, { color = color, thickness = thickness, radius = 1 })
end

local function back_hair(look)
    if look.hair_style == "hair_long" then
        slab(0, -30, 58, 70, 24, look.hair)
    elseif look.hair_style == "hair_bun" then
        disc(0, -34, 11, look.hair)
    elseif look.hair_style == "hair_curly" then
        for step = 0, 8 do
            local angle = 2.8 + step * 0.48
            disc(24 * math.cos(angle), 24 * math.sin(angle) - 6, 11, look.hair)
        end
    end
end

local function front_hair(look, width)
    if look.hair_style then
        reel.draw_arc({ 0, -8 }, width / 2 + 2, math.pi, 2 * math.pi, { color = look.hair })
        slab(look.is_female and 0 or 1, -19, width - 9, 16, 8, look.skin)
    else
        slab(-width / 2, -13, 6, 13, 3, look.hair)
        slab(width / 2, -13, 6, 13, 3, look.hair)
    end
end

local function features(look, smile, gape, shade)
    for side = -1, 1, 2 do
        disc(9 * side, -2, 4.2, WHITE)
        disc(9 * side, -2, 2.6, INK)
        local frown = math.min(smile, 0) * 3
        stroke({ { 5 * side, -9.5 - frown }, { 13 * side, -9.5 } }, 1.9, look.hair:lerp(INK, 0.4))
        if look.has_glasses then
            reel.draw_circle({ 9 * side, -2 }, 7.5, { color = INK, thickness = 1.5 })
        end
        if look.age > 55 then
            stroke({ { 7 * side, 5 }, { 13 * side, 4.5 } }, 0.9, shade)
        end
    end
    slab(0, 2, 7, 7, 3.5, shade)
    local lips = look.is_female and reel.color("#b03848") or reel.color("#6a2e28")
    if gape > 0 then
        slab(0, 14, 12, 2 + 7 * gape, 4, lips)
        return
    end
    local mouth = {}
    for x = -8, 8, 4 do
        mouth[#mouth + 1] = { x, 16 + smile * (2.5 - x * x / 13) }
    end
    stroke(mouth, 2.3, lips)
end

local function hat(look)
    local dark = look.hat_color:lerp(INK, 0.55)
    if look.hat == "hat" then
        slab(0, -43, 42, 26, 10, look.hat_color)
        slab(0, -28, 42, 6, 0, "#b8483a")
        slab(0, -23, 78, 7, 3.5, look.hat_color)
    elseif look.hat == "cap" then
        slab(0, -37, 54, 18, 8, look.hat_color)
        slab(0, -22, 48, 7, 3.5, dark)
        disc(0, -29, 3, "#ffc93c")
    end
end

---@param look Appearance
---@param size number the side of its square
---@param smile number from -1 to 1
---@param gape? number how far the mouth is open, from 0 to 1
return function(look, x, y, size, smile, gape)
    reel.draw_rect(
        { x, y },
        { size, size },
        { color = "#8fd0dc", gradient = "#d8f0e0", radius = 8 }
    )
    reel.draw_push {
        position = { x + size / 2, y + size / 2 },
        scale = size / 100,
        clip = { -50, -50, 100, 100 },
    }
    local growth = math.min(0.78 + look.age / 70, 1)
    reel.draw_push { position = { 0, 44 * (1 - growth) }, scale = growth }
    local width, shade = look.is_stout and 51 or 44, look.skin:lerp(reel.color("#5a2c1c"), 0.25)
    back_hair(look)
    slab(0, 31, width + 30, 50, 18, look.shirt)
    slab(0, 18, 17, 22, 8, shade)
    disc(-width / 2, 1, 5, shade)
    disc(width / 2, 1, 5, shade)
    slab(0, -28, width, 55, 22, look.skin)
    if look.has_beard then
        reel.draw_arc({ 0, 8 }, width / 2, 0, math.pi, { color = look.hair })
        slab(0, 12, 21, 9, 4.5, look.skin)
    end
    front_hair(look, width)
    features(look, smile, gape or 0, shade)
    hat(look)
    reel.draw_pop()
    reel.draw_pop()
end
