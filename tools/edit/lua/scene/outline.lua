-- The tree of entities. A click selects, and dragging one onto another puts it inside.

local commands = require("commands")
local edits = require("scene.edits")
local history = require("history")
local input = require("input")
local stage = require("scene.stage")
local syntax = require("syntax")
local tree = require("scene.tree")

local ui = reel.ui

local INDENT, ARROW_WIDTH, ROW_HEIGHT = 12, 12, 22

local outline = {}

local filter, listed = "", {}
-- The entity on which the button went down, and the row of the last click.
local dragged, anchor

local function is_folded(node)
    if node.is_folded == nil then
        return edits.is_generated(node)
    end
    return node.is_folded
end

local function list(block, depth)
    for _, node in ipairs(tree.children(block)) do
        local has_children = syntax.find(node, "entity") ~= nil
        if tree.name(node):lower():find(filter:lower(), 1, true) then
            listed[#listed + 1] = { node = node, depth = depth, has_children = has_children }
            listed.shown = node == listed.active and #listed or listed.shown
        end
        if has_children and (filter ~= "" or not is_folded(node)) then
            list(node, filter == "" and depth + 1 or 0)
        end
    end
end

local function rows()
    local active = tree.selection()[#tree.selection()]
    local above = active ~= listed.active and active and tree.parent(active)
    while above do
        above.is_folded, above = false, tree.parent(above)
    end
    if listed.version ~= history.version or listed.filter ~= filter then
        listed = { version = history.version, filter = filter, active = active }
        list(tree.scene().root, 0)
    end
    return listed
end

local function draw_arrow(row, width)
    local state = ui.area("arrow", ROW_HEIGHT)
    if row.has_children then
        local at, is_shut = reel.vec2(width - 5, ROW_HEIGHT / 2), is_folded(row.node)
        local points = is_shut and { at + { -3, -5 }, at + { 4, 0 }, at + { -3, 5 } }
            or { at + { -5, -3 }, at + { 5, -3 }, at + { 0, 4 } }
        reel.draw_polygon(points, { color = "#a3adbf" })
        if state.clicked then
            row.node.is_folded, listed.version = not is_shut, nil
        end
    end
    ui.pop()
end

local function draw_row(row)
    local node, width = row.node, row.depth * INDENT + ARROW_WIDTH
    ui.group(tostring(node))
    ui.row { width, 0 }
    draw_arrow(row, width)
    local name, problem = tree.name(node), stage.actor(node).problem
    local detail = problem and "broken"
        or node.is_hidden and "hidden"
        or syntax.find(node, "prefab") and "prefab"
        or nil
    ui.item(name == "" and "(no name)" or name:gsub("%c", " "), tree.is_selected(node), detail)
    local state = ui.last()
    ui.tip(problem or "")
    ui.pop()
    ui.pop()
    return state
end

local function click(all, index)
    local node = all[index].node
    if input.held.shift and anchor and all[anchor] then
        local nodes = {}
        for each = anchor, index, anchor < index and 1 or -1 do
            nodes[#nodes + 1] = all[each].node
        end
        return commands.call("select", tree.handles(nodes))
    end
    anchor = index
    local name = tree.is_selected(node) and "deselect" or "select_also"
    commands.call(input.held.ctrl and name or "select", tree.handle(node))
end

local function drop(node, target)
    if tree.is_selected(node) or commands.call("select", tree.handle(node)) then
        commands.call("set_parent", tree.handle(target))
    end
end

function outline.draw()
    filter = ui.text("", filter, { hint = "Find an entity" })
    local all, held, under, clicked, is_double = rows(), nil, nil, nil, false
    ui.scroll("entities")
    local range = ui.rows(#all, all.shown)
    for index = range.first, range.last do
        local state = draw_row(all[index])
        local at = state.pointer
        local is_under = at.x >= 0 and at.x < state.rect.z and at.y >= 0 and at.y < state.rect.w
        held, under = state.held and all[index].node or held, is_under and all[index].node or under
        clicked, is_double = state.clicked and index or clicked, is_double or state.double_clicked
    end
    ui.pop()
    ui.pop()
    if clicked then
        click(all, clicked)
    elseif is_double then
        commands.call("frame")
    elseif dragged and under and under ~= dragged and not held then
        drop(dragged, under)
    elseif held and under and under ~= held then
        local style = { size = 12, background = "#10131a", padding = { 6, 3 }, layer = 1e6 }
        reel.draw_text("Put it inside", input.pointer + { 16, 12 }, style)
    end
    dragged = held
end

return outline
