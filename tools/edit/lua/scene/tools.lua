-- What the pointer does in the view, and the commands that change the view and not the scene.

local camera = require("scene.camera")
local commands = require("commands")
local edits = require("scene.edits")
local input = require("input")
local places = require("scene.places")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local tree = require("scene.tree")

local FINEST = { move = 0.001, turn = 0.1, scale = 0.001 }

local tools = {
    NAMES = { "move", "turn", "scale", "brush" },
    current = "move",
    ---Steps in metres and degrees, and of scale.
    snapping = { on = true, move = 0.5, turn = 15, scale = 0.1 },
    shows_grid = true,
}

---The step that a drag snaps to; a tiny one while it does not. Ctrl swaps the two.
---@param kind "move"|"turn"|"scale"
---@return number
function tools.step(kind)
    local is_snapping = tools.snapping.on ~= (input.held.ctrl or false)
    return (is_snapping and tools.snapping or FINEST)[kind] --[[@as number]]
end

local function define(doc, run)
    edits.define(doc, run, "view")
end

define('edit.tool(name): picks the tool "move", "turn", "scale" or "brush"', function(name)
    for _, known in ipairs(tools.NAMES) do
        if known == name then
            tools.current = name
            return
        end
    end
    error("the tools are " .. table.concat(tools.NAMES, ", "), 0)
end)

define("edit.snapping { on, move, turn, scale }: sets the steps; or switches", function(given)
    local old = tools.snapping
    local new = commands.options(given or { on = not old.on }, old)
    if math.min(new.move, new.turn, new.scale) < 0.001 then
        error("a step must be at least 0.001", 0)
    end
    tools.snapping = { on = new.on, move = new.move, turn = new.turn, scale = new.scale }
end)

define("edit.view { target, yaw, pitch, distance, flat, grid }: sets the view", function(given)
    local view = commands.options(given, {
        target = { camera.target:unpack() },
        yaw = camera.yaw,
        pitch = camera.pitch,
        distance = camera.distance,
        flat = camera.is_flat,
        grid = tools.shows_grid,
    })
    camera.target, camera.yaw, camera.pitch = reel.vec3(view.target), view.yaw, view.pitch
    camera.distance, camera.is_flat, tools.shows_grid = view.distance, view.flat, view.grid
    tools.is_view_set = true
end)

-- Distant scenery would leave the rest tiny, so the largest and farthest tenth does not count.
local function heart_of_scene()
    local nodes, items = tree.children(tree.scene().root), {}
    local middle = places.pivot(nodes)
    for index, node in ipairs(nodes) do
        local box = shapes.box { node }
        local reach = math.max(box.min:distance(middle), box.max:distance(middle))
        items[index] = { node = node, reach = reach }
    end
    table.sort(items, function(one, other)
        return one.reach < other.reach
    end)
    local heart = {}
    for index = 1, math.ceil(#items * 0.9) do
        heart[index] = items[index].node
    end
    return heart
end

---Fills the view with the selection, or else with the scene.
function tools.frame()
    local nodes = #tree.selection() > 0 and tree.selection() or heart_of_scene()
    if #nodes > 0 then
        camera.frame(shapes.box(nodes))
    end
end

define("edit.frame(): fills the view with the selection, or with the scene", function()
    tools.wants_framing = true
end)

define("edit.hide(): puts the selection out of sight, in the editor only", function()
    for _, node in ipairs(tree.require_some(tree.selection())) do
        node.is_hidden = true
    end
    stage.clear()
end)

define("edit.reveal(): shows all that is hidden so", function()
    for _, node in ipairs(tree.all()) do
        node.is_hidden = nil
    end
    stage.clear()
end)

define("edit.simulate(): lets bodies fall and collide here, until Escape", function()
    stage.simulate(not stage.is_simulating)
end)

edits.define("edit.project(point): where a point of the world is in the window", function(point)
    camera.update()
    return camera.project(reel.vec3(point))
end, "query")

return tools
