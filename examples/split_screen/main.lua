-- Split screen: four players each have a quarter, with their own camera and their own score. The
-- first pad or the keyboard is player 1; those who press nothing steer themselves.

local COLORS = { "#f2603d", "#2f8fe0", "#e9b44c", "#9b6bdf" }

local racers = {}

local function scatter(coin)
    coin:teleport { reel.random(-14, 14), 0.7, reel.random(-14, 14) }
end

local function add_racer(player)
    local angle = player * math.pi / 2
    local body = reel.spawn {
        shape = "capsule",
        size = { 0.8, 1.4, 0.8 },
        position = { 9 * math.sin(angle), 0.7, 9 * math.cos(angle) },
        rotation = { yaw = angle + math.pi },
        color = COLORS[player],
    }
    local coin = reel.spawn {
        shape = "torus",
        size = { 0.9, 0.25, 0.9 },
        rotation = { pitch = math.pi / 2 },
        color = COLORS[player],
    }
    scatter(coin)
    racers[player] = { body = body, coin = coin, score = 0 }
end

function reel.load()
    reel.camera.split(4)
    reel.fog { start = 20, distance = 90 }
    reel.spawn { shape = "plane", size = 400, color = "#8fb573" }
    reel.spawn { shape = "cylinder", size = { 42, 0.02, 42 }, color = "#e3d5b3" }
    for index = 1, 70 do
        local angle, distance, height = index * 2.4, reel.random(23, 45), reel.random(3, 7)
        local position = { distance * math.sin(angle), height / 2, distance * math.cos(angle) }
        reel.spawn {
            shape = "cone",
            size = { height / 2, height, height / 2 },
            position = position,
            color = "#3f7d4e",
        }
    end
    for player = 1, 4 do
        add_racer(player)
    end
end

function reel.tick(dt)
    for player, racer in ipairs(racers) do
        local body, push = racer.body, reel.input.move(player)
        local to_coin = racer.coin.position - body.position
        body:face(push:length() > 0 and reel.camera.steer(push, player) or to_coin, 2.5 * dt)
        body:move(body:forward() * math.min(1 + to_coin:length(), 4) * dt)
        racer.coin:turn(3 * dt)
        if to_coin:length() < 1 then
            racer.score = racer.score + 1
            scatter(racer.coin)
        end
        local behind = body:forward() * -6 + reel.vec3(0, 2.4, 0)
        reel.camera.set { player = player, follow = body, position = behind, target = { y = 0.8 } }
    end
end

function reel.draw()
    for player, racer in ipairs(racers) do
        reel.draw_push_player(player)
        local style = {
            size = 48,
            anchor = "top_left",
            background = COLORS[player],
            radius = 16,
            padding = { 20, 10 },
        }
        reel.draw_text(("Player %d:  %d"):format(player, racer.score), { 44, 34 }, style)
        reel.draw_pop()
    end
end
