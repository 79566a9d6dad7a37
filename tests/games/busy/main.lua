-- Leans on all that varies in plain Lua: table order, sorting, coroutines, random numbers and libm.

local DRIFT = 0.25
local unseen = 1
local crates, scores = {}, {}

local function wander(crate)
    while crate:exists() do
        local angle = math.random() * 2 * math.pi
        crate.data.way = reel.vec3(math.sin(angle), 0, math.cos(angle)) * math.exp(math.random())
        reel.wait(math.random() ^ 1.7)
    end
end

local function add_crate()
    local crate = reel.spawn { shape = "box", data = { way = reel.vec3(0, 0, 0) } }
    crates[crate] = { name = "crate" .. math.random(1000), rank = math.random(3) }
    reel.start(wander, crate)
end

local function retire_one()
    local ranking = {}
    for crate in pairs(crates) do
        ranking[#ranking + 1] = crate
    end
    table.sort(ranking, function(a, b)
        return crates[a].rank < crates[b].rank
    end)
    local name = crates[ranking[1]].name
    scores[name] = (scores[name] or 0) + math.log(2 + math.random())
    scores[next(scores)] = math.random() < 0.7 and 1 or nil
    crates[ranking[1]] = nil
    ranking[1]:remove()
    add_crate()
    print(reel.ticks(), name, unseen > 0)
    reel.save.write_text("last.txt", name)
end

function reel.load()
    for _ = 1, 12 do
        add_crate()
    end
    reel.every(0.4, retire_one)
end

function reel.tick(dt)
    local push = DRIFT + reel.input.axis("move_x")
    for crate in pairs(crates) do
        push = math.atan(push + crate.position.x)
        crate:move(crate.data.way * push * dt)
    end
end
