-- Bots: guards patrol a yard on a navigation mesh, chase the thief when they see her, and look into
-- the noises that she makes. Shift+F2 shows their minds; F5 freezes the game and F8 steps it.

local STONE, SAND, WOOD = "#8d93a3", "#d9c7a0", "#b9824a"
local thief, gate

local function block(position, size, color)
    local def = { shape = "box", position = position, size = size, color = color, body = "static" }
    return reel.spawn(def)
end

local function build_yard()
    block({ 0, -0.5, 0 }, { 26, 1, 18 }, "#5d6b5a")
    block({ -2, 1, -5.25 }, { 0.5, 2, 7.5 }, STONE)
    block({ -2, 1, 3.5 }, { 0.5, 2, 5 }, STONE)
    block({ -7.5, 1, 1 }, { 3, 2, 3 }, STONE)
    block({ 8.5, 0.9, -6 }, { 9, 1.8, 6 }, SAND)
    block({ 10, 0.45, -2 }, { 2, 0.9, 2 }, WOOD)
    block({ 5, 1, 3.5 }, { 4, 2, 0.5 }, STONE)
    block({ 1.7, 0.72, -7.5 }, { 5, 0.3, 3 }, SAND).rotation = { roll = 0.39 }
    gate = block({ -2, 1, -0.25 }, { 0.2, 2, 2.5 }, WOOD)
    gate.body = "kinematic"
    gate:add_tag("door")
    local puddle = { shape = "box", size = { 4, 0.04, 3 }, color = "#4f9fd0", tags = "avoid" }
    reel.spawn(puddle).position = { -8, 0, -5 }
end

local function spawn_person(name, position, color)
    local person = reel.spawn {
        name = name,
        shape = "capsule",
        size = { 0.7, 1.8, 0.7 },
        position = position,
        color = color,
        character = {},
    }
    local visor = { shape = "box", size = { 0.45, 0.16, 0.2 }, color = "#1d2430", parent = person }
    reel.spawn(visor).position = { 0, 0.5, 0.27 }
    return person
end

local function wander(bot)
    bot:walk_to(reel.nav.random_point(bot.position) or bot.position)
    reel.wait(0.5)
end

local function sees_thief(guard)
    return guard:sees(thief)
end

local function chase(guard)
    guard.target = thief
    while guard:sees(thief) do
        guard:go_to(thief.position, { within = 1.5, speed = 3.8 })
        reel.wait()
    end
    guard.target = nil
end

local function has_lead(guard)
    return guard:recall()
end

local function search(guard, memory)
    guard:walk_to(memory.position, { within = 1 })
    guard:forget()
    for _ = 1, 90 do
        guard:turn(0.07)
        reel.wait()
    end
end

function reel.load()
    reel.camera.set { position = { 0, 19, 17 }, target = { 0, 0, 0.8 } }
    build_yard()
    reel.nav.build()
    reel.nav.show()

    thief = spawn_person("Thief", { 9, 0.9, 6 }, "#f2b134")
    thief:add_tag("player")
    for index, position in ipairs { { -11, 0.9, -7 }, { -10, 0.9, 6 }, { 8, 2.7, -7 } } do
        local guard = spawn_person("Guard " .. index, position, "#d8483a")
        guard:add_agent { speed = 2.5 }
        guard:add_senses { range = 12 }
        guard:behave {
            { name = "chase", run = chase, when = sees_thief },
            { name = "search", run = search, when = has_lead },
            { name = "patrol", run = wander },
        }
    end
    reel.every(5, function()
        reel.tween(gate, { position = { -2, gate.position.y > 0 and -1 or 1, -0.25 } }, 0.5)
    end)
end

function reel.tick(dt)
    local way = reel.camera.steer(reel.input.move())
    thief:walk(way * 5)
    thief:face(way, 12 * dt)
    if reel.input.pressed("jump") then
        thief:jump()
    end
    if reel.input.pressed("fire") then
        reel.senses.noise(thief.position, { source = thief, radius = 24 })
    end
    if thief.position.y < -10 then
        thief:teleport { 9, 0.9, 6 }
    end
end

function reel.draw()
    local help = "WASD sneak    {jump} jump    {fire} make a noise"
    reel.draw_text(help, { 24, 676 }, { size = 20, outline = 2 })
end
