-- The game that the `bots` benchmark plays: bots roam a grid of rooms, hear each other's shots,
-- hunt, and strafe in fights. A message gives the number of bots, columns and rows.

local ROOM = 10

local function block(position, size)
    reel.spawn { shape = "box", position = position, size = size, body = "static" }
end

local function build_level(columns, rows)
    local size = reel.vec3(columns * ROOM, 10, rows * ROOM)
    block((size / 2):with { y = -0.5 }, size:with { y = 1 })
    for row = 0, rows do
        for column = 0, columns do
            local x, z = column * ROOM, row * ROOM
            block({ x, 1.5, z }, { ROOM - 2.5, 3, 0.4 })
            block({ x, 1.5, z }, { 0.4, 3, ROOM - 2.5 })
            if row < rows and column < columns and (row + column) % 3 == 0 then
                block({ x + 3, 0.45, z + 3 }, { 2.5, 0.9, 2.5 })
            end
        end
    end
    reel.nav.build { center = (size / 2):with { y = 0 }, size = size }
end

local function anywhere()
    return assert(reel.nav.random_point { 5, 0, 5 })
end

local function enemy_in_sight(bot)
    local memory = bot:recall()
    return memory and memory.visible and memory.entity
end

local function fight(bot, enemy)
    local way, deadline = reel.random() < 0.5 and 3 or -3, reel.time() + reel.random(1, 3)
    bot.target = enemy
    while bot:sees(enemy) and reel.time() < deadline do
        bot.gaze = enemy.position - bot.position
        bot:go_to(enemy.position, { within = 5 })
        if not bot:strafe(bot.gaze:cross { 0, way, 0 }) then
            way = -way
        end
        if reel.random() < 1 / 30 then
            reel.senses.noise(bot.position, { source = bot, radius = 25 })
        end
        reel.wait()
    end
    if bot:sees(enemy) then
        enemy:teleport(anywhere())
        enemy:forget()
    end
    bot.gaze = { 0, 0, 0 }
end

local function hunt(bot, memory)
    bot:walk_to(memory.position, { within = 2 })
    bot:forget(memory.entity)
end

local function recall(bot)
    return bot:recall()
end

local function roam(bot)
    bot:walk_to(anywhere())
end

function reel.receive(message)
    local count, columns, rows = message:match("(%d+) (%d+) (%d+)")
    build_level(tonumber(columns), tonumber(rows))
    for _ = 1, tonumber(count) do
        local bot = reel.spawn { position = anywhere(), tags = "player" }
        bot:add_agent { speed = 5 }
        bot:add_senses()
        bot:behave {
            { name = "fight", run = fight, when = enemy_in_sight },
            { name = "hunt", run = hunt, when = recall },
            { name = "roam", run = roam },
        }
    end
end
