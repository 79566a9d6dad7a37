-- The deck that the reactor stands on.

local room = {}

local function part(shape, size, position, color, more)
    local def = more or {}
    def.shape, def.size, def.position, def.color = shape, size, position, color
    return reel.spawn(def)
end

local function build_console()
    part("box", { 0.5, 1, 0.25 }, { -0.45, 0.5, -0.15 }, "#dfe5ec")
    part("box", { 0.9, 0.08, 0.6 }, { -0.45, 0.04, -0.15 }, "#34435a")
    local housing = reel.spawn { position = { -0.45, 1.45, 0 } }
    housing:look_at { 0.1, 1.9, 2.5 }
    part("box", { 1.62, 1.17, 0.12 }, { 0, 0, -0.061 }, "#34435a", { parent = housing })
    local screen =
        reel.spawn { shape = "plane", size = { 1.5, 1, 1.05 }, parent = housing, roughness = 0.15 }
    screen:turn(math.pi / 2, { 1, 0, 0 })
    return screen
end

local function build_reactor()
    part("cylinder", { 1.7, 0.5, 1.7 }, { 1.1, 0.25, -3 }, "#dfe5ec")
    part("cylinder", { 1.7, 0.3, 1.7 }, { 1.1, 2.45, -3 }, "#dfe5ec")
    for index = 1, 4 do
        local angle = index * math.pi / 2 + 0.3
        local place = { 1.1 + math.sin(angle) * 0.76, 1.4, -3 + math.cos(angle) * 0.76 }
        part("cylinder", { 0.1, 1.9, 0.1 }, place, "#f0b64a")
    end
    local core = part("box", { 0.5, 0.5, 0.5 }, { 1.1, 1.4, -3 }, "#ffffff")
    core:turn(0.7, { 1, 0, 1 })
    return core, part("cylinder", { 1.3, 2.2, 1.3 }, { 1.1, 1.2, -3 }, "#9fd8ff48")
end

---@return reel.entity screen, reel.entity core, reel.entity shield
function room.build()
    reel.sky { top = "#3f74c4", horizon = "#f3c9a8", ground = "#6d7fa8", light = 1.2 }
    reel.sun { direction = { -0.7, -0.6, -0.35 }, color = "#ffe9d2" }
    for x = -3, 3 do
        for z = -2, 2 do
            local color = (x + z) % 2 == 0 and "#93a5bd" or "#8495ad"
            part("box", { 1.96, 0.2, 1.96 }, { x * 2, -0.1, z * 2 }, color)
        end
        part("box", { 0.08, 1, 0.08 }, { x * 2, 0.5, -4.9 }, "#34435a")
    end
    part("box", { 14, 0.07, 0.1 }, { 0, 1, -4.9 }, "#f0b64a")
    return build_console(), build_reactor()
end

return room
