-- The handles that move, turn and scale the selection. A drag tries one command again and again.

local camera = require("scene.camera")
local commands = require("commands")
local places = require("scene.places")
local tools = require("scene.tools")
local tree = require("scene.tree")

local LENGTH, REACH, RING_STEPS = 76, 8, 48
local COLORS = { "#f2615a", "#7fd65c", "#559cff" }
local AXIS_NAMES = { "x", "y", "z" }
local HOT_COLOR, MIDDLE_COLOR = "#ffd84d", "#f2f2f2"

local gizmo = {}

-- A handle has an outline on the screen, and `drag`, which gets where the drag began and where the
-- pointer is, and gives a command with its arguments.

local function along_axis(pointer, pivot, axis)
    local normal = axis:cross(camera.forward()):cross(axis):normalized()
    local point = camera.on_plane(pointer, pivot, normal)
    return point and (point - pivot):dot(axis)
end

-- The pivot lands on the grid along the axes that it moves on.
local function snapped_move(pivot, offset, freedom)
    local goal = reel.vec3(places.rounded(pivot + offset, tools.step("move")))
    return "move", places.rounded((goal - pivot) * freedom)
end

local function project_all(points)
    local projected = {}
    for _, point in ipairs(points) do
        projected[#projected + 1] = camera.project(point)
    end
    return projected
end

local function add_shaft(handles, pivot, axis, size, handle)
    handle.outline = project_all { pivot + axis * (size * 0.18), pivot + axis * size }
    if #handle.outline == 2 and handle.outline[1]:distance(handle.outline[2]) > 12 then
        handles[#handles + 1] = handle
    end
end

local function move_handles(pivot, size)
    local handles = {}
    for number, axis in ipairs(places.AXES) do
        local one, other = places.AXES[number % 3 + 1], places.AXES[(number + 1) % 3 + 1]
        local function slide(from, to)
            local start, now = along_axis(from, pivot, axis), along_axis(to, pivot, axis)
            if start and now then
                return snapped_move(pivot, axis * (now - start), axis)
            end
        end
        local function glide(from, to)
            local start, now = camera.on_plane(from, pivot, axis), camera.on_plane(to, pivot, axis)
            if start and now then
                return snapped_move(pivot, now - start, one + other)
            end
        end
        add_shaft(
            handles,
            pivot,
            axis,
            size,
            { color = COLORS[number], tip = "arrow", drag = slide }
        )
        if math.abs(camera.forward():dot(axis)) > 0.25 then
            local corner, side = pivot + (one + other) * (size * 0.28), size * 0.22
            local far = corner + (one + other) * side
            local outline = project_all { corner, corner + one * side, far, corner + other * side }
            handles[#handles + 1] =
                { color = COLORS[number], outline = outline, is_filled = true, drag = glide }
        end
    end
    return handles
end

local function angle_between(from, to, pivot, axis)
    local facing = camera.forward():dot(axis)
    if math.abs(facing) < 0.15 then
        -- Seen on edge, the ring rolls with the pointer.
        local ahead = pivot + camera.forward():cross(axis) * camera.unit_at(pivot)
        return (to - from):dot((camera.project(ahead) - camera.project(pivot)):normalized())
            / LENGTH
    end
    local start, now = camera.on_plane(from, pivot, axis), camera.on_plane(to, pivot, axis)
    if start and now then
        start, now = start - pivot, now - pivot
        return math.atan(start:cross(now):dot(axis), start:dot(now))
    end
end

local function turn_handles(pivot, size)
    local handles = {}
    for number, axis in ipairs(places.AXES) do
        local points, spoke = {}, places.AXES[number % 3 + 1] * size
        for step = 0, RING_STEPS do
            local turn = reel.quat_axis_angle(axis, 2 * math.pi * step / RING_STEPS)
            points[step + 1] = pivot + turn * spoke
        end
        local function drag(from, to)
            local angle = angle_between(from, to, pivot, axis)
            if angle then
                return "turn", places.round(math.deg(angle), tools.step("turn")), AXIS_NAMES[number]
            end
        end
        handles[number] = { color = COLORS[number], outline = project_all(points), drag = drag }
    end
    return handles
end

local function snapped_factor(factor)
    return math.max(places.round(factor, tools.step("scale")), tools.step("scale"))
end

local function scale_handles(pivot, size, rotation)
    local handles, middle = {}, camera.project(pivot)
    for number, own_axis in ipairs(places.AXES) do
        local axis = rotation * own_axis
        local function drag(from, to)
            local start, now = along_axis(from, pivot, axis), along_axis(to, pivot, axis)
            if start and now and math.abs(start) > 1e-6 then
                local factors = { 1, 1, 1 }
                factors[number] = snapped_factor(now / start)
                return "scale", factors
            end
        end
        add_shaft(handles, pivot, axis, size, { color = COLORS[number], tip = "knob", drag = drag })
    end
    local function drag(from, to)
        return "scale", snapped_factor(2 ^ ((to.x - from.x + from.y - to.y) / LENGTH))
    end
    local outline =
        { middle + { -7, -7 }, middle + { 7, -7 }, middle + { 7, 7 }, middle + { -7, 7 } }
    handles[#handles + 1] =
        { color = MIDDLE_COLOR, outline = outline, is_filled = true, drag = drag }
    return handles
end

local MAKERS = { move = move_handles, turn = turn_handles, scale = scale_handles }

local function make_handles()
    local tops = tree.selected_tops()
    local pivot = places.pivot(tops)
    if #tops == 0 or not MAKERS[tools.current] or camera.depth(pivot) < 0.05 then
        return {}
    end
    local size = LENGTH * camera.unit_at(pivot)
    return MAKERS[tools.current](pivot, size, places.world(tops[#tops]).rotation)
end

local function distance_to(handle, pointer)
    local outline, nearest, turns = handle.outline, math.huge, 0
    for index = 1, #outline - (handle.is_filled and 0 or 1) do
        local from, to = outline[index], outline[index % #outline + 1]
        local span, offset = to - from, pointer - from
        local share = reel.clamp(offset:dot(span) / math.max(span:dot(span), 1e-6), 0, 1)
        nearest = math.min(nearest, pointer:distance(from + span * share))
        turns = turns + (span.x * offset.y > span.y * offset.x and 1 or -1)
    end
    if handle.is_filled then
        return math.abs(turns) == 4 and 0 or nearest + REACH / 2
    end
    return nearest
end

local function handle_at(handles, pointer)
    local found, least = nil, REACH
    for index, handle in ipairs(handles) do
        local distance = distance_to(handle, pointer)
        if distance < least then
            found, least = index, distance
        end
    end
    return found
end

local function draw_handle(handle, color)
    local outline = handle.outline
    if handle.is_filled then
        return #outline == 4 and reel.draw_polygon(outline, { color = reel.color(color, 0.7) })
    elseif #outline < 2 then
        return
    end
    reel.draw_path(outline, { color = "#00000060", thickness = 5 })
    reel.draw_path(outline, { color = color, thickness = 2.5 })
    local tip, way = outline[2], (outline[2] - outline[1]):normalized()
    if handle.tip == "arrow" then
        local side = reel.vec2(-way.y, way.x) * 6
        local base = tip - way * 8
        reel.draw_polygon({ tip + way * 8, base + side, base - side }, { color = color })
    elseif handle.tip == "knob" then
        reel.draw_rect(tip - { 5.5, 5.5 }, { 11, 11 }, { color = color, radius = 2 })
    end
end

---@param pointer? reel.vec2 Nil while it is busy with something else.
---@param held_color? string The colour of the handle that is being dragged.
function gizmo.draw(pointer, held_color)
    local handles = make_handles()
    local hot = pointer and handle_at(handles, pointer)
    for index, handle in ipairs(handles) do
        if not held_color or handle.color == held_color then
            draw_handle(handle, index == hot and HOT_COLOR or handle.color)
        end
    end
end

---Starts to drag the handle under the pointer, if there is one.
---@param from reel.vec2
---@return edit.drag?
function gizmo.grab(from)
    local handles = make_handles()
    local handle = handles[handle_at(handles, from) or 0]
    if not handle then
        return nil
    end
    local drag = { color = handle.color, finish = commands.settle, cancel = commands.abandon }
    function drag.move(pointer)
        local name, amount, axis = handle.drag(from, pointer)
        if name then
            commands.try(name, table.unpack { amount, axis })
            drag.caption = type(amount) == "table" and table.concat(amount, "  ")
                or tostring(amount)
        end
    end
    return drag
end

return gizmo
