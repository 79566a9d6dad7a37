-- A population: a village lives a year every two seconds, and children take after their parents in
-- height. Click somebody to wrong them, and watch the grudge spread through their kin and fade.

local COLUMNS, SPACING = 30, 38

local village = reel.population("village", {
    year = 2,
    traits = { { name = "height", heredity = 0.9, spread = 0.2 } },
    opinions = { { name = "grudge", half_life = 2, reach = 2 } },
    life = { birth_rate = 0.13 },
})
local wronged

local function place_of(index)
    local column, row = (index - 1) % COLUMNS, math.floor((index - 1) / COLUMNS)
    return reel.vec2(89 + column * SPACING, 110 + row * 66)
end

function reel.load()
    for _ = 1, 130 do
        village:add { age = reel.random(0, 50) }
    end
    village:advance(70)
end

function reel.tick()
    for index, person in ipairs(village:living()) do
        local is_clicked = reel.input.pressed("fire")
            and reel.input.pointer():distance(place_of(index) - { 0, 20 }) < SPACING / 2
        if is_clicked then
            wronged = person
            village:stir(person, "grudge", 1)
        end
    end
end

local function draw_person(person, feet)
    local age, grudge = village:age(person), village:get(person, "grudge")
    local height = (26 + 26 * village:get(person, "height")) * math.min(0.4 + age / 27, 1)
    local calm = reel.color(age > 65 and "#8fa3b5" or "#dfe9f0")
    local look = { color = calm:lerp(reel.color("#ff3b1f"), math.sqrt(grudge)) }
    reel.draw_rect(feet - { height / 5, height }, { height / 2.5, height }, look)
    reel.draw_circle(feet - { 0, height + 7 }, 6, look)
end

function reel.draw()
    reel.draw_fill { color = "#1c2733" }
    for index, person in ipairs(village:living()) do
        draw_person(person, place_of(index))
    end
    local text = ("Year %d: %d people"):format(math.floor(village:years()), village:count())
    if wronged then
        text = text .. (". Number %d has %d kin."):format(wronged, #village:kin(wronged))
    end
    reel.draw_text(text, { 0, -20 }, { anchor = "bottom", size = 26 })
end

function reel.demo()
    if reel.ticks() % 300 == 100 then
        reel.input.point(place_of(math.floor(village:count() / 2)) - { 0, 20 })
        reel.input.tap("fire")
    end
end
