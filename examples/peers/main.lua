-- Equal peers share a herd. Start one with --host and more with --join 127.0.0.1. A beast has the
-- colour of its master, and outlives it. A machine sees others' beasts only in the lit cells.

local net, vec3 = reel.net, reel.vec3

local COLORS = { "#f2603d", "#2f8fe0", "#e9b44c", "#9b6bdf", "#ff7fb5", "#f4f1e8" }
local CELL, CELLS, BEASTS = 8, 6, 150
local EDGE = CELL * CELLS / 2 - 1

local color, herder
local tiles = {}

local function lay_tiles()
    reel.spawn { shape = "plane", size = 400, position = { y = -0.1 }, color = "#4f7a48" }
    for index = 0, CELLS * CELLS - 1 do
        local corner = vec3(index % CELLS - CELLS / 2, 0, math.floor(index / CELLS) - CELLS / 2)
            * CELL
        tiles[index + 1] = reel.spawn {
            shape = "box",
            size = { CELL - 0.2, 0.1, CELL - 0.2 },
            position = corner + { CELL / 2, -0.05, CELL / 2 },
        }
    end
end

local function add_head(beast)
    local nose = { 0, 0.25, 0.7 }
    reel.spawn { parent = beast, shape = "sphere", size = 0.55, position = nose, color = "#2e2a33" }
end

local function add_beast()
    local girth = reel.random(0.8, 1.1)
    local beast = reel.spawn {
        shape = "sphere",
        size = vec3(1, 0.9, 1.5) * girth,
        position = { reel.random(-EDGE, EDGE), girth * 0.45, reel.random(-EDGE, EDGE) },
        rotation = { yaw = reel.random(0, 2 * math.pi) },
        tags = "beast",
    }
    add_head(beast)
    net.share(beast, "beast")
end

function reel.load()
    local look = "shape size color tags"
    net.configure { balance = "counts" }
    net.space("meadow", CELL)
    net.define("herder", { def_fields = look })
    net.define("beast", { def_fields = look, spaces = "meadow", movable = true })

    lay_tiles()
    reel.fog { start = 45, distance = 150 }
    color = COLORS[(net.machine() - 1) % #COLORS + 1]
    herder = reel.spawn {
        shape = "capsule",
        size = { 1, 2.4, 1 },
        position = { net.machine() % 5 * 2, 1.2, 3 },
        color = color,
        tags = "herder",
    }
    net.share(herder, "herder")
    reel.camera.set { follow = herder, position = { 0, 21, 23 } }
    for _ = 1, net.machine() == 1 and BEASTS or 0 do
        add_beast()
    end
end

local function within_meadow(place)
    return vec3(reel.clamp(place.x, -EDGE, EDGE), place.y, reel.clamp(place.z, -EDGE, EDGE))
end

local function graze(beast, herders, dt)
    local speed = 0.6
    beast.color = color
    beast:turn(reel.random(-4, 4) * dt)
    for _, other in ipairs(herders) do
        local away = (beast.position - other.position):with { y = 0 }
        if away:length() < 4 then
            beast:face(away, 8 * dt)
            speed = 4
        end
    end
    local ahead = beast.position + beast:forward() * speed * dt
    beast.position = within_meadow(ahead)
    if ahead:distance(beast.position) > 0 then
        beast:turn(3 * dt)
    end
end

local function light_watched_tiles()
    for _, tile in ipairs(tiles) do
        local way = tile.position - herder.position
        local is_watched = math.max(math.abs(way.x), math.abs(way.z)) < CELL * 1.5
        tile.color = is_watched and "#a9cf7f" or "#648c55"
    end
end

local function mark_leaving(place)
    local size, ground = { 1.4, 0.1, 1.4 }, place:with { y = 0 }
    reel.spawn { shape = "cylinder", size = size, position = ground, color = "#2e2a33" }
end

function reel.tick(dt)
    herder.position = within_meadow(herder.position + reel.camera.steer(reel.input.move()) * 7 * dt)
    net.watch("meadow", { center = herder.position, reach = CELL })
    light_watched_tiles()
    for _, event in ipairs(net.events()) do
        if event.kind == "appeared" and event.name == "beast" then
            add_head(event.entity)
        elseif event.kind == "vanished" and event.name == "herder" then
            mark_leaving(event.position)
        end
    end
    local herders = reel.find_all("herder")
    for _, beast in ipairs(reel.find_all("beast")) do
        if net.master(beast) == net.machine() then
            graze(beast, herders, dt)
        end
    end
end

function reel.draw()
    local own = 0
    for _, beast in ipairs(reel.find_all("beast")) do
        own = own + (net.master(beast) == net.machine() and 1 or 0)
    end
    local text = "Peers: %d    Own beasts: %d    Copies: %d"
    reel.draw_text(
        text:format(#net.machines() + 1, own, reel.count("beast") - own),
        { 44, 34 },
        { size = 30, anchor = "top_left", background = color, radius = 12, padding = { 18, 10 } }
    )
end
