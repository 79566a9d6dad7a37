-- Debug lines last one tick. These show a guard's reach, where it looks and where it has been.

---@type reel.entity
local guard
local trail = {}

function reel.load()
    reel.camera.set { position = { 0, 5, 8 }, target = { 0, 0.5, 0 } }
    reel.spawn { shape = "plane", size = 400, color = "#46505e" }
    guard = reel.spawn { shape = "capsule", size = { 0.7, 1.6, 0.7 }, color = "#d9dde3" }
end

function reel.tick()
    local time = reel.time() * 2
    local position = reel.vec3(3.5 * math.sin(time), 0.8, 2 * math.sin(2 * time))
    guard:face(position - guard.position)
    guard.position = position
    trail[#trail + 1] = position:with { y = 0.02 }
    if #trail > 150 then
        table.remove(trail, 1)
    end

    reel.debug_box(position, { 0.8, 1.6, 0.8 }, "yellow")
    reel.debug_sphere(position, 1.6, "cyan")
    reel.debug_line(position, position + guard:forward() * 3, "red")
    for index = 2, #trail do
        reel.debug_line(trail[index - 1], trail[index], "green")
    end
end
