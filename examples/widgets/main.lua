-- Widgets: a tool that builds a spiral of blocks, with sliders, a colour picker, a tree, an
-- inspector and a graph.

local ui = reel.ui

local SHAPES = { "box", "sphere", "cylinder", "cone" }

local spiral = { count = 28, radius = 2.2, turns = 2, spins = true }
local color, shape, title = reel.color("#4fb3e8"), 1, "Spiral"
local blocks, chosen, heights, angle = {}, 1, {}, 0

local function build()
    for _, block in ipairs(blocks) do
        block:remove()
    end
    blocks, chosen = {}, 1
    for i = 1, spiral.count do
        local tint = color:lerp(reel.color("white"), i / spiral.count * 0.8)
        blocks[i] =
            reel.spawn { name = "Block " .. i, shape = SHAPES[shape], size = 0.6, color = tint }
    end
end

function reel.load()
    reel.spawn {
        shape = "cylinder",
        size = { 8, 0.2, 8 },
        position = { 0, -0.1, 0 },
        color = "#d9c9a5",
    }
    reel.camera.set { position = { 0, 5.5, 11 }, target = { 0, 1.8, 0 } }
    build()
end

function reel.tick(dt)
    angle = angle + (spiral.spins and dt or 0)
    for i, block in ipairs(blocks) do
        local turn = angle + i / #blocks * spiral.turns * 2 * math.pi
        local height = 0.5 + i / #blocks * 3.5 + math.sin(turn * 2) * 0.2
        block.position =
            reel.vec3(math.sin(turn) * spiral.radius, height, math.cos(turn) * spiral.radius)
    end
    table.insert(heights, blocks[chosen].position.y)
    if #heights > 180 then
        table.remove(heights, 1)
    end
end

local function builder()
    title = ui.text("Name", title)
    local before = { spiral.count, shape, color }
    spiral.count = ui.integer("Blocks", spiral.count, 1, 100)
    spiral.radius = ui.slider("Radius", spiral.radius, 0.5, 3.5)
    ui.tip("Drag, or double-click to type")
    spiral.turns = ui.number("Turns", spiral.turns, { step = 0.1 })
    spiral.spins = ui.toggle("Spins", spiral.spins)
    shape = ui.choice("Shape", shape, SHAPES)
    color = ui.color("Colour", color)
    ui.heading()
    if
        ui.button("Build again")
        or before[1] ~= spiral.count
        or before[2] ~= shape
        or before[3] ~= color
    then
        build()
    end
end

local function outline()
    ui.scroll("blocks", { height = 190 })
    if ui.tree(title, { open = true }) then
        for i, block in ipairs(blocks) do
            ui.tree(block.name, { leaf = true, selected = i == chosen })
            chosen = ui.last().clicked and i or chosen
        end
        ui.pop()
    end
    ui.pop()
    ui.inspect("Chosen block", blocks[chosen])
    ui.graph("Height", heights, { unit = "m", height = 80 })
end

function reel.draw()
    if ui.window("Builder") then
        builder()
        ui.pop()
    end
    if ui.window("Outline", { position = { -14, 14 }, width = 320 }) then
        outline()
        ui.pop()
    end
end

-- Opens the inspector, then the colour picker.
function reel.demo()
    local place = ({ [10] = { 1010, 257 }, [40] = { 155, 219 } })[reel.ticks()]
    if place then
        reel.input.point(place)
        reel.input.tap("mouse:left")
    end
end
