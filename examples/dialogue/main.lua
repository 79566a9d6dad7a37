-- A conversation with voices and choices, and barks, from a CSV sheet. E talks, Up and Down
-- select, and Enter goes on.

local dialogue = reel.dialogue
local lamp

local function figure(x, color)
    reel.spawn { shape = "sphere", size = 0.42, position = { x, 1.52, 0 }, color = "#e8b98f" }
    return reel.spawn {
        shape = "capsule",
        size = { 0.6, 1.3, 0.6 },
        position = { x, 0.65, 0 },
        color = color,
    }
end

function reel.load()
    reel.spawn {
        shape = "plane",
        size = 400,
        position = { 0, -0.6, 0 },
        color = "#2f6f8f",
        roughness = 0.2,
    }
    for plank = -9, 4 do
        reel.spawn {
            shape = "box",
            size = { 0.46, 0.1, 2.2 },
            position = { plank / 2, -0.05, 0 },
            color = "#a57c52",
        }
    end
    reel.spawn {
        shape = "cylinder",
        size = { 0.12, 2.8, 0.12 },
        position = { 2, 0.8, -0.9 },
        color = "#4a3a2c",
    }
    lamp =
        reel.spawn { shape = "sphere", size = 0.3, position = { 2, 2.3, -0.9 }, color = "#70684f" }
    reel.camera.set { position = { 0, 1.9, 5.5 }, target = { 0, 0.8, 0 } }

    dialogue.load("story.csv")
    dialogue.cast("Ferryman", figure(0.9, "#d9a441"))
    dialogue.cast("Traveller", figure(-0.9, "#b8483e"))
    dialogue.start("ferry")
    reel.input.bind("previous", "key:up pad:up")
    reel.input.bind("next", "key:down pad:down")
    reel.alarm.set("grumble", 6, 6)
end

function reel.tick()
    if reel.input.pressed("use") then
        dialogue.start("ferry")
    elseif reel.input.pressed("confirm") then
        dialogue.advance()
    elseif reel.input.pressed("previous") then
        dialogue.move_selection(-1)
    elseif reel.input.pressed("next") then
        dialogue.move_selection(1)
    end
    if reel.alarm.rings("grumble") then
        dialogue.bark("grumble")
    end
    if dialogue.happened("lamp") then
        lamp.glow = "#ffc860"
    end
end

function reel.draw()
    reel.draw_text(
        "{use} talks, {previous} and {next} select, {confirm} goes on",
        { 24, 20 },
        { outline = 2 }
    )
end

function reel.demo()
    if reel.ticks() % 150 == 80 then
        reel.input.tap("confirm")
    end
end
