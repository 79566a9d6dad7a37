-- Levels, pausing, time scale and a save. The walker persists, and all else goes with its level.

local LEVELS = {
    forest = { next = "desert", ground = "#6fa35c", tree = "#2f7248", shape = "cone" },
    desert = { next = "forest", ground = "#e2c084", tree = "#5d9a58", shape = "capsule" },
}
local GATE = 9

---@type reel.entity
local walker
local gates = 0

function reel.load()
    gates = math.tointeger(reel.save.read_text("gates.txt")) or 0
    walker = reel.spawn { shape = "sphere", color = "#e8643c", persistent = true }
    reel.switch_level("forest")
end

function reel.enter_level(name)
    local level = LEVELS[name]
    reel.spawn { shape = "plane", size = 400, color = level.ground }
    reel.fog { start = 12, distance = 50 }
    for _ = 1, 90 do
        local height = reel.random(2, 4)
        local position = { reel.random(-25, 25), height / 2, reel.random(-22, -3) }
        local size = { height * 0.4, height, height * 0.4 }
        reel.spawn { shape = level.shape, size = size, position = position, color = level.tree }
    end
    local gate = reel.spawn { shape = "torus", size = { 3, 0.3, 3 }, glow = "#2090c0" }
    gate.position, gate.rotation = reel.vec3(GATE, 1, 0), { roll = math.pi / 2 }
    walker:teleport { 0, 0.5, 0 }
    reel.camera.set { follow = walker, position = { -3, 3, 8 }, target = { 2, 1, 0 } }
end

function reel.tick(dt)
    reel.set_time_scale(reel.input.down("jump") and 0.2 or 1)
    walker:move { 3 * dt, 0, 0 }
    if walker.position.x > GATE then
        gates = gates + 1
        reel.save.write_text("gates.txt", tostring(gates))
        reel.switch_level(LEVELS[reel.level()].next)
    end
end

-- Only this runs in a pause, so the key that ends one is read here.
function reel.draw()
    if reel.input.pressed("pause") then
        reel.set_paused(not reel.paused())
    end
    local title = reel.paused() and "Paused"
        or ("The %s, after %d gates"):format(reel.level(), gates)
    reel.draw_text(title, { 0, 24 }, { anchor = "top", size = 40, outline = 2 })
    local hint = "{pause} pauses. Hold {jump} for slow motion."
    reel.draw_text(hint, { 0, -20 }, { anchor = "bottom", outline = 2 })
end
