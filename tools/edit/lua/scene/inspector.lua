-- The inspector: the fields of the active entity, or of the scene. A change goes to all that is
-- selected.

local commands = require("commands")
local fields = require("scene.fields")
local form = require("form")
local literal = require("literal")
local places = require("scene.places")
local stage = require("scene.stage")
local syntax = require("syntax")
local tree = require("scene.tree")
local values = require("scene.values")

local ui = reel.ui

local VECTORS = { vec2 = ui.vec2, vec3 = ui.vec3, vec4 = ui.vec4 }
local ALWAYS = { position = true, degrees = true, scale = true, body = true, tags = true }
local NEVER = { name = true, rotation = true, properties = true }
local WIDEST_SLIDER, LONGEST_LIST, LARGEST = 10, 32, 1e38

local inspector = {}

-- The text that is being typed, which counts only when it is finished.
local draft
-- Whether a widget's command is being tried, and whether that widget is still in use.
local is_trying, is_in_use

local function command_for(node)
    return node.name == "entity" and "set" or "set_scene"
end

-- Gives the text once, when its edit ends.
local function text_widget(label, node, path, text)
    local is_own = draft and draft.node == node and draft.path == path
    local typed = ui.text(label, is_own and draft.text or text)
    local state = ui.last()
    if state.focused then
        draft = { node = node, path = path, text = typed }
    elseif is_own then
        draft = nil
    end
    return state.finished and typed ~= text and typed or nil
end

local function choice_widget(label, field, value)
    local chosen = 1
    for index, name in ipairs(field.choices) do
        chosen = name == value and index or chosen
    end
    return field.choices[ui.choice(label, chosen, field.choices)]
end

local function value_widget(label, field, value)
    local limits = { low = field.low, high = field.high, unit = field.unit }
    if type(value) == "boolean" then
        return ui.toggle(label, value)
    elseif field.type == "choice" then
        return choice_widget(label, field, value)
    elseif field.type == "color" then
        local color = reel.color(value)
        return ui.color(label, color.a == 0 and reel.color(color, 1) or color)
    elseif VECTORS[field.type] then
        return VECTORS[field.type](label, value, { low = field.low, high = field.high })
    elseif field.type == "number" and field.low and field.high - field.low <= WIDEST_SLIDER then
        return ui.slider(label, value, field.low, field.high)
    end
    limits.step = field.type == "whole" and 1 or nil
    return ui.number(label, reel.clamp(value, -LARGEST, LARGEST), limits)
end

local function draw_value(node, path, field, value)
    local label = field.name:gsub("_", " ")
    if field.is_list or field.type == "any" and type(value) == "table" then
        local count = type(value) == "table" and #value or value and 1 or 0
        ui.value(label, count <= LONGEST_LIST and literal.write(value or {}) or count .. " values")
    elseif type(value) == "string" and field.type ~= "choice" then
        local typed = text_widget(label, node, path, value)
        if typed then
            commands.call(
                command_for(node),
                path,
                (typed ~= "" or field.type == "any") and typed or nil
            )
        end
    else
        local edited, state = value_widget(label, field, value), ui.last()
        if state.changed then
            commands.try(command_for(node), path, edited)
            is_trying = true
        end
        is_in_use = is_in_use or not state.finished and (state.held or state.changed)
    end
end

local function offer_removal(node, path, field)
    local opens = ui.last().right_clicked
    ui.tip(field.doc ~= "" and field.doc .. " A right click resets it." or "")
    if ui.popup(path, opens) then
        if ui.item(field.type == "block" and "Remove" or "Reset") then
            commands.call(command_for(node), path, nil)
        end
        ui.pop()
    end
end

local draw_field

local function draw_block(node, path, field, label)
    local is_there = values.entry(node, path) ~= nil
    local is_open = ui.tree(label, { open = is_there and not path:find("%.") })
    offer_removal(node, path, field)
    if is_open then
        for _, member in ipairs(field.items) do
            draw_field(node, path .. "." .. member.name, member)
        end
        ui.pop()
    end
end

function draw_field(node, path, field)
    ui.group(path)
    if field.type ~= "block" then
        local is_turn = path == "degrees" and not values.entry(node, path)
        local value = is_turn and places.degrees(places.own(node).rotation)
            or values.get(node, path)
        draw_value(node, path, field, value)
        offer_removal(node, path, field)
    elseif path == "terrain.strokes" then
        ui.value("strokes", #stage.actor(node).strokes .. " dabs")
        offer_removal(node, path, field)
    elseif field.is_list then
        local number = 1
        while values.entry(node, path .. "." .. number) do
            draw_block(node, path .. "." .. number, field, field.name .. " " .. number)
            number = number + 1
        end
        if ui.button("Add to " .. field.name) then
            commands.call(command_for(node), path .. "." .. number, {})
        end
    else
        draw_block(node, path, field, field.name)
    end
    ui.pop()
end

local function ask_property()
    form.open("Add a property", { { "name", "" }, { "value", "" } }, function(typed)
        local value = ({ ["true"] = true, ["false"] = false })[typed.value]
        if value == nil then
            value = tonumber(typed.value) or typed.value
        end
        return commands.call("set", "properties." .. typed.name, value)
    end)
end

local function draw_properties(node)
    local seen = {}
    for _, layer in ipairs(values.layers(node)) do
        for _, entry in ipairs((syntax.find(layer, "properties") or {}).children or {}) do
            seen[#seen + 1] = not seen[entry.name] and entry.name or nil
            seen[entry.name] = true
        end
    end
    ui.heading(#seen > 0 and "Properties" or nil)
    for _, name in ipairs(seen) do
        draw_field(node, "properties." .. name, fields.member(fields.entity.items.properties, name))
    end
end

local function draw_additions(absent)
    ui.row { 0, 0 }
    if ui.menu("Add a field") then
        for _, field in ipairs(absent) do
            if ui.item((field.name:gsub("_", " "))) then
                local value = field.type == "block" and {} or field.type == "flag" or field.default
                commands.call("set", field.name, value)
            end
            ui.tip(field.doc)
        end
        ui.pop()
    end
    if ui.button("Add a property") then
        ask_property()
    end
    ui.pop()
end

local function draw_entity(node)
    local problem, absent = stage.actor(node).problem, {}
    local name = text_widget("name", node, "name", tree.name(node))
    if name then
        commands.call("rename", name)
    end
    local has_shape = values.entry(node, "shape") ~= nil
    local implied = { size = has_shape, color = has_shape or values.entry(node, "model") ~= nil }
    for _, field in ipairs(inspector.order) do
        if ALWAYS[field.name] or implied[field.name] or values.entry(node, field.name) then
            draw_field(node, field.name, field)
        else
            absent[#absent + 1] = field
        end
    end
    draw_properties(node)
    draw_additions(absent)
    if problem then
        ui.label(problem, { color = "#ff7a70", wrap = true })
    end
end

-- An entity's place comes first.
inspector.order = {}
for _, field in ipairs(fields.entity.items) do
    inspector.order[#inspector.order + 1] = not NEVER[field.name] and field or nil
end
table.sort(inspector.order, function(one, other)
    local function rank(field)
        return field.rank - (places.FIELDS[field.name] and 1000 or 0)
    end
    return rank(one) < rank(other)
end)

function inspector.draw()
    local selection = tree.selection()
    is_in_use = false
    if #selection > 0 then
        ui.group(tostring(selection[#selection]))
        draw_entity(selection[#selection])
        ui.pop()
    else
        for _, field in ipairs(fields.scene.items) do
            draw_field(tree.scene().root, field.name, field)
        end
        ui.label(stage.problem or "", { color = "#ff7a70", wrap = true })
    end
    if is_trying and not is_in_use then
        is_trying = false
        commands.settle()
    end
end

return inspector
