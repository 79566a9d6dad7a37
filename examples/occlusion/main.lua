-- One scene twice: plain on the left, and on the right with the occlusion that `reel bake ao` wrote
-- beside it. Space hides the sun.

local sunny = true

local function light()
    reel.sun { direction = { 0.5, -0.75, -0.25 }, intensity = sunny and 0.55 or 0 }
    reel.sky { top = "#b9d3ee", horizon = "#eef2f4", ground = "#b9b2a4", light = 1.25 }
end

function reel.load()
    local turn = { yaw = -0.6 }
    -- A prefab may stand anywhere, so it takes no bake.
    reel.spawn_scene("yard.scene", { position = { -5.9, 0, 0 }, rotation = turn })
    reel.load_scene("yard.scene", { position = { 5.9, 0, 0 }, rotation = turn })
    reel.camera.set { position = { 0, 17, 30 }, target = { 0, 1.6, 0 }, height = 13.5 }
    light()
end

function reel.tick()
    if reel.input.pressed("jump") then
        sunny = not sunny
        light()
    end
end

function reel.draw()
    local style = { align = "center", color = "#30343c", font = "bold", size = 30 }
    reel.draw_text("Plain", { 325, 50 }, style)
    reel.draw_text("Baked", { 955, 50 }, style)
    reel.draw_text("{jump}: sun", { 0, -20 }, { anchor = "bottom", color = "#30343c" })
end
