-- The inspector for Lua's own values.

local engine = ...

local ui = reel.ui

local EDITORS = {
    boolean = ui.toggle,
    string = ui.text,
    vec2 = ui.vec2,
    vec3 = ui.vec3,
    vec4 = ui.vec4,
    quat = ui.rotation,
    color = ui.color,
}

local ENTITY_PROPERTIES = { "name", "position", "rotation", "scale", "color" }

function EDITORS.number(label, value)
    return (math.type(value) == "integer" and ui.integer or ui.number)(label, value)
end

local function inspect_member(owner, key)
    local value = owner[key]
    local edited, has_changed = ui.inspect(tostring(key), value)
    if has_changed and edited ~= value then
        owner[key] = edited
    end
    return has_changed
end

local function inspect_members(owner, keys)
    local has_changed = false
    for key, name in pairs(keys or owner) do
        has_changed = inspect_member(owner, keys and name or key) or has_changed
    end
    ui.pop()
    return has_changed
end

local function is_live_entity(value)
    return engine.type_name(value) == "entity" and value:exists()
end

---The right widget for any value. A table or an entity is a tree, and is changed in place.
---@generic T
---@param label string
---@param value T
---@return T value
---@return boolean changed
function reel.ui.inspect(label, value)
    local kind = engine.type_name(value)
    if EDITORS[kind] then
        local edited = EDITORS[kind](label, value)
        if ui.last().changed then
            return edited, true
        end
    elseif kind == "table" then
        return value, ui.tree(label) and inspect_members(value)
    elseif is_live_entity(value) then
        return value, ui.tree(label) and inspect_members(value, ENTITY_PROPERTIES)
    else
        ui.value(label, tostring(value))
    end
    return value, false
end
