-- The developer's overlays. F11 tunes the values that are marked below and saves them into this
-- file. The grave key opens the console (try `#drops`), F3 the dashboard and Shift+F3 the
-- profiler.

local gravity = 9.8 -- Pulls the drops down @tune 1..30

local fountain = { -- @tune
    speed = 7.5, -- How fast the drops leave @tune 2..12
    spread = 0.22, -- @tune 0..1
    drops_a_tick = 3, -- @tune 1..10 whole
    wind = reel.vec3(0, 0, 0),
    color = "#7fd0ff",
    swirls = true,
}

local drops = {}

local function stone(width, height, y, color)
    reel.spawn {
        shape = "cylinder",
        size = { width, height, width },
        position = { y = y },
        color = color,
    }
end

function reel.load()
    reel.camera.set { position = { 0, 4.2, 10 }, target = { 0, 1.6, 0 } }
    reel.fog { start = 15, distance = 70 }
    reel.spawn { shape = "plane", size = 400, color = "#7aa565" }
    stone(7.4, 0.4, 0.2, "#d8cbb0")
    stone(6.8, 0.06, 0.4, "#3f8fc4")
    stone(0.6, 1, 0.7, "#d8cbb0")
    stone(1.4, 0.15, 1.2, "#e8dcc4")
end

local function add_drop(index)
    local turn = index / fountain.drops_a_tick + reel.time() * 0.6
    local angle = (fountain.swirls and turn or reel.random()) * 2 * math.pi
    local aim = reel.vec3(math.cos(angle) * fountain.spread, 1, math.sin(angle) * fountain.spread)
    drops[#drops + 1] = {
        entity = reel.spawn {
            shape = "sphere",
            size = 0.14,
            position = { y = 1.3 },
            color = fountain.color,
        },
        velocity = aim * fountain.speed * reel.random(0.96, 1.04),
    }
end

local function move_drops(dt)
    local pull = fountain.wind + { 0, -gravity, 0 }
    for i = #drops, 1, -1 do
        local drop = drops[i]
        drop.velocity = drop.velocity + pull * dt
        drop.entity:move(drop.velocity * dt)
        if drop.entity.position.y < 0.3 then
            table.remove(drops, i).entity:remove()
        end
    end
end

function reel.tick(dt)
    reel.zone_begin("add drops")
    for index = 1, fountain.drops_a_tick do
        add_drop(index)
    end
    reel.zone_end()
    reel.zone("move drops", move_drops, dt)
    reel.plot("drops", #drops)
end

function reel.draw()
    local keys =
        "F11 tuning     ` console     F3 dashboard     Shift+F3 profiler     Shift+F11 frame"
    reel.draw_text(keys, { 0, -20 }, { anchor = "bottom", size = 18, shadow = { 1, 1 } })
end
