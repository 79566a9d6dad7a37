-- One BVH file plays three ways: as its own bare skeleton, retargeted to a humanoid with other
-- names, units and rest pose, and on a rigid OBJ figure that is skinned to it automatically.
local LABELS = { "dance.bvh", "retargeted to dancer.glb", "clay.obj, skinned to it" }

function reel.load()
    reel.camera.set { position = { 0, 1.7, 6 }, target = { 0, 0.95, 0 }, fov = 0.62 }
    reel.fog { start = 8, distance = 40 }
    reel.spawn { shape = "plane", size = 400, color = "#6d7896" }
    for x = -2, 2, 2 do
        reel.spawn { shape = "cylinder", size = { 1.6, 0.02, 1.6 }, position = { x = x } }
    end

    local bones = reel.spawn { model = "dance.bvh", position = { x = -2 }, scale = 0.01 }
    bones:play("dance")

    local dancer = reel.spawn { model = "dancer.glb" }
    dancer:add_clips("dance.bvh")
    dancer:play("dance")

    local clay = reel.spawn { model = "clay.obj", position = { x = 2 }, scale = 0.01 }
    clay.color = "#ff8f6b"
    clay:auto_skin("dance.bvh")
    clay:play("dance")
end

function reel.draw()
    for index, label in ipairs(LABELS) do
        local style = { anchor = "bottom", background = "#11131fc0", radius = 8 }
        reel.draw_text(label, { (index - 2) * 375, -50 }, style)
    end
end
