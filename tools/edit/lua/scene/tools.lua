-- What the pointer does in the view, and the commands that change the view and not the scene.

local camera = require("scene.camera")
local commands = require("commands")
local edits = require("scene.edits")
local input = require("input")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local tree = require("scene.tree")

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
    return is_snapping and tools.snapping[kind] or kind == "turn" and 0.1 or 0.001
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

---Fills the view with the selection, or else with the scene.
function tools.frame()
    local nodes = #tree.selection() > 0 and tree.selection() or tree.children(tree.scene().root)
    if #nodes > 0 then
        camera.frame(shapes.box(nodes))
    end
end

define("edit.frame(): fills the view with the selection, or with the scene", function()
    tools.wants_framing = true
end)

define("edit.simulate(): lets bodies fall and collide here, until Escape", function()
    stage.simulate(not stage.is_simulating)
end)

edits.define("edit.project(point): where a point of the world is in the window", function(point)
    camera.update()
    return camera.project(reel.vec3(point))
end, "query")

return tools
