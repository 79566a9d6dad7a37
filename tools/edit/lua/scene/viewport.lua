-- The 3D view: what is drawn over the scene, and what the pointer does there.

local camera = require("scene.camera")
local commands = require("commands")
local edits = require("scene.edits")
local gizmo = require("scene.gizmo")
local history = require("history")
local input = require("input")
local places = require("scene.places")
local placing = require("scene.placing")
local sculpting = require("scene.sculpting")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local tools = require("scene.tools")
local tree = require("scene.tree")

---What a held button does.
---@class edit.drag
---@field move fun(pointer: reel.vec2, offset: reel.vec2)
---@field finish? function
---@field cancel? function
---@field draw? function
---@field button? string
---@field color? string
---@field caption? string Shown beside the pointer.
---@field [string] any

local GRID_LINES, MARKER_RADIUS, CLICK_REACH, MOST_OUTLINES = 20, 7, 4, 200
local ZOOM_PER_NOTCH = 0.85
local OUTLINE = { color = "#ffc242", thickness = 1.5 }
local HINT = "Right drag: turn   Middle or Shift+right: pan   Wheel: zoom   F: frame"

local viewport = {}

---@type edit.drag?
local drag
---@type edit.actor[], edit.actor[]?
local markers, marked_among = {}, nil

-- Lights, groups without children and broken entities have nothing else to click on.
local function marked_actors()
    local actors = stage.actors()
    if marked_among ~= actors then
        markers, marked_among = {}, actors
        for _, actor in ipairs(actors) do
            if actor.is_bare == nil then
                actor.is_bare = not shapes.own_box(actor)
            end
            local is_group = #tree.children(actor.node) > 0 and not actor.entity:has_light()
            local is_marked = actor.problem or actor.is_bare and not is_group
            markers[#markers + 1] = is_marked and not stage.is_hidden(actor.node) and actor or nil
        end
    end
    return markers
end

local function is_in_view(point)
    local view = camera.view
    local is_across = point.x >= view.x and point.x <= view.x + view.z
    return is_across and point.y >= view.y and point.y <= view.y + view.w
end

local function draw_markers()
    for _, actor in ipairs(marked_actors()) do
        local point = camera.project(actor.entity:world_position())
        if point and is_in_view(point) then
            local color = actor.entity:has_light() and actor.entity.light_color or "#8fd0ff"
            local rim = tree.is_selected(actor.node) and OUTLINE.color or "#10131ac0"
            reel.draw_circle(point, MARKER_RADIUS, { color = rim })
            reel.draw_circle(
                point,
                MARKER_RADIUS - 2.5,
                { color = actor.problem and "red" or color }
            )
        end
    end
end

local function draw_grid()
    local spacing = 10 ^ math.floor(math.log(math.max(camera.distance / 4, 0.1), 10))
    local middle = reel.vec3(places.rounded(camera.target, spacing)):with { y = spacing * 0.004 }
    local reach = spacing * GRID_LINES
    for number, along in ipairs { places.AXES[1], places.AXES[3] } do
        local across = reel.vec3(along.z, 0, along.x)
        for line = -GRID_LINES, GRID_LINES do
            local center = middle + across * (line * spacing)
            local is_axis = math.abs(center:dot(across)) < spacing / 2
            local color = is_axis and (number == 1 and "#e0605a" or "#5590f0") or "#20242c40"
            reel.debug_line(center - along * reach, center + along * reach, color)
        end
    end
end

local outlines = {}

local function draw_outlines()
    if outlines.version ~= history.version or outlines.actors ~= stage.actors() then
        outlines = { version = history.version, actors = stage.actors() }
        local selection = tree.selection()
        for index = 1, #selection <= MOST_OUTLINES and #selection or 0 do
            outlines[index] = shapes.corners(shapes.box { selection[index] })
        end
        outlines[1] = outlines[1] or #selection > 0 and shapes.corners(shapes.box(selection)) or nil
    end
    for _, corners in ipairs(outlines) do
        for corner = 0, 7 do
            for _, bit in ipairs { 1, 2, 4 } do
                if corner % (2 * bit) < bit then
                    camera.draw_line(corners[corner + 1], corners[corner + bit + 1], OUTLINE)
                end
            end
        end
    end
end

local function write(text, position)
    reel.draw_text(
        text,
        position,
        { size = 12, background = "#10131aa0", padding = { 6, 3 }, radius = 4 }
    )
end

function viewport.draw()
    local view, is_brush = camera.view, tools.current == "brush"
    local pointer = not reel.ui.wants_pointer() and is_in_view(input.pointer) and input.pointer
        or nil
    local hint = placing.hint() or is_brush and sculpting.hint or HINT
    if stage.is_simulating then
        return write(
            "Simulating. Escape returns to the scene as it was.",
            { view.x + 8, view.y + 6 }
        )
    elseif tools.shows_grid and not is_brush then
        draw_grid()
    end
    draw_markers()
    placing.follow(pointer)
    if is_brush then
        sculpting.draw(pointer)
    else
        draw_outlines()
        gizmo.draw(not drag and pointer or nil, drag and drag.color)
    end
    if drag and drag.draw then
        drag.draw()
    elseif drag and drag.caption then
        write(drag.caption, input.pointer + { 18, 14 })
    end
    write(hint, { view.x + 8, view.y + 6 })
end

-- A click on what a script has made means the entity that holds it.
local function owner(node)
    local found, above = node, tree.parent(node)
    while above do
        found, above = edits.is_generated(above) and above or found, tree.parent(above)
    end
    return found
end

local function pick(pointer)
    for _, actor in ipairs(marked_actors()) do
        local point = camera.project(actor.entity:world_position())
        if point and point:distance(pointer) <= MARKER_RADIUS then
            return { owner(actor.node) }
        end
    end
    local origin, direction = camera.ray(pointer)
    local hit = shapes.cast(origin, direction, stage.is_hidden)
    return { hit and owner(hit.node) }
end

-- The entities that lie wholly inside a rectangle of the screen.
local function pick_within(low, high)
    local found, is_found = {}, {}
    for _, actor in ipairs(stage.actors()) do
        local node = actor.node
        local is_inside = owner(node) == node
            and not is_found[node.parent]
            and not stage.is_hidden(node)
        for _, corner in ipairs(is_inside and shapes.corners(shapes.box { node }) or {}) do
            local point = camera.project(corner) or low - { 1, 1 }
            local is_across = point.x >= low.x and point.x <= high.x
            is_inside = is_inside and is_across and point.y >= low.y and point.y <= high.y
        end
        found[#found + 1], is_found[node] =
            is_inside and node or nil, is_inside or is_found[node.parent]
    end
    return found
end

local function choose(nodes, is_click)
    local name = input.held.ctrl and "deselect" or input.held.shift and "select_also" or "select"
    if is_click and name ~= "select" and nodes[1] then
        name = tree.is_selected(nodes[1]) and "deselect" or "select_also"
    end
    local handles = tree.handles(nodes)
    if #handles > 0 or name == "select" and #tree.selection() > 0 then
        commands.call(name, table.unpack(#handles > 1 and { handles } or handles))
    end
end

local function start_selecting(from)
    local low, high = from, from
    local selecting = {}
    function selecting.move(to)
        low = reel.vec2(math.min(from.x, to.x), math.min(from.y, to.y))
        high = reel.vec2(math.max(from.x, to.x), math.max(from.y, to.y))
    end
    function selecting.draw()
        reel.draw_rect(low, high - low, { color = "#ffc24228" })
        reel.draw_rect(low, high - low, OUTLINE)
    end
    function selecting.finish()
        local is_click = low:distance(high) < CLICK_REACH
        choose(is_click and pick(from) or pick_within(low, high), is_click)
    end
    return selecting
end

local function start_drag(button)
    if button ~= "left" or input.held.alt then
        local steer = (button == "middle" or input.held.shift) and camera.pan or camera.orbit
        return {
            move = function(_, offset)
                steer(offset)
            end,
        }
    elseif stage.is_simulating or placing.click(input.pointer) then
        return nil
    elseif tools.current == "brush" then
        return sculpting.grab(input.pointer)
    end
    return gizmo.grab(input.pointer) or start_selecting(input.pointer)
end

local function end_drag(how)
    local ending = drag and drag[how]
    drag = nil
    if ending then
        ending()
    end
end

local function escape()
    if drag then
        end_drag("cancel")
    elseif stage.is_simulating then
        commands.call("stop")
    elseif not placing.stop() and #tree.selection() > 0 then
        commands.call("select")
    end
end

---@param event edit.event
---@return boolean? is_used
function viewport.input(event)
    local is_here = not event.is_taken and is_in_view(input.pointer)
    if event.kind == "move" and drag then
        drag.move(input.pointer, event.offset)
    elseif event.kind == "press" and is_here and not drag then
        drag = start_drag(event.name)
        if drag then
            drag.button = event.name
        end
    elseif
        event.kind == "blur" or event.kind == "release" and drag and drag.button == event.name
    then
        end_drag("finish")
    elseif event.kind == "wheel" and is_here and not drag then
        camera.distance = camera.distance * ZOOM_PER_NOTCH ^ event.amount
    elseif event.kind == "key" and event.name == "escape" then
        escape()
        return true
    elseif event.kind == "key" then
        sculpting.key(event.name)
    end
    return drag ~= nil
end

return viewport
