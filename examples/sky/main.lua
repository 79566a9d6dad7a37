-- The sun, the sky and fog: an avenue goes from day to night and back, and its lamps, which are
-- glTF lights, come on.

local TIMES = {
    { top = "#478fe0", horizon = "#cce3f2", sun = "#fff2db", power = 1, height = 0.9, lamp = 0 },
    { top = "#3f5c9e", horizon = "#ffb27a", sun = "#ffa860", power = 2, height = 0.2, lamp = 0.6 },
    { top = "#0b1230", horizon = "#2c3a66", sun = "#9fb4ff", power = 0.1, height = 0.1, lamp = 1 },
}

local function set_time(progress)
    local index = math.min(math.floor(progress), #TIMES - 2)
    local from, to, amount = TIMES[index + 1], TIMES[index + 2], progress - index
    local function color(name)
        return reel.color(from[name]):lerp(to[name], amount)
    end
    local function number(name)
        return from[name] + (to[name] - from[name]) * amount
    end

    reel.sky { top = color("top"), horizon = color("horizon"), ground = color("top") }
    reel.sun {
        direction = { -0.42, -number("height"), 1 },
        color = color("sun"),
        intensity = number("power"),
    }
    for _, bulb in ipairs(reel.find_all("bulb")) do
        bulb.glow = reel.color("black"):lerp("#ffd9a0", math.min(2 * number("lamp"), 1))
        bulb:children()[1].color = reel.color(1, 1, 1, number("lamp"))
    end
end

local function add_lamp(x, z)
    reel.spawn {
        shape = "cylinder",
        size = { 0.1, 2.4, 0.1 },
        position = { x, 1.2, z },
        color = "#333",
    }
    local bulb =
        reel.spawn { shape = "sphere", size = 0.4, position = { x, 2.5, z }, tags = "bulb" }
    reel.spawn { model = "lamp.gltf", parent = bulb }
end

local function add_tree(x, z)
    local tree = reel.spawn { position = { x, 0, z }, scale = reel.random(0.7, 1.3) }
    reel.spawn { shape = "cylinder", size = { 0.3, 2, 0.3 }, color = "#6b4a32", parent = tree }
    for tier = 1, 3 do
        local size, position =
            { 2.6 - tier * 0.5, 1.7, 2.6 - tier * 0.5 }, { y = 0.8 + tier * 0.85 }
        reel.spawn {
            shape = "cone",
            size = size,
            position = position,
            color = "#3f7d4e",
            parent = tree,
        }
    end
end

function reel.load()
    reel.camera.set { position = { -0.8, 3, 9 }, target = { 1.2, 2.6, -6 } }
    reel.fog { start = 5, distance = 110 }
    reel.spawn { shape = "plane", size = 400, color = "#7c9c55", roughness = 1 }
    reel.spawn { shape = "box", size = { 4, 0.1, 400 }, color = "#c9b79a", roughness = 1 }
    for row = 0, 7 do
        add_lamp(row % 2 == 0 and -2.4 or 2.4, -row * 5)
    end
    for index = 1, 220 do
        add_tree((index % 2 * 2 - 1) * reel.random(5, 60), reel.random(-100, 2))
    end
    set_time(0.5)
end

function reel.tick()
    set_time(1 + math.sin(reel.time() * 0.26 - 0.52))
end
