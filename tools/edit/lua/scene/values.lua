-- Reading and setting the fields of entities and surroundings. A path such as "light.range" goes
-- into blocks, and "terrain.layers.2.color" picks one of several.

local commands = require("commands")
local fields = require("scene.fields")
local host = require("host")
local syntax = require("syntax")
local tree = require("scene.tree")

local DEEPEST_PREFAB = 16
-- Setting one takes the other away.
local RIVALS = { model = "shape", shape = "model", degrees = "rotation", rotation = "degrees" }

local values = {}

local prefabs = {}

function values.forget_prefabs()
    prefabs = {}
end

---The entity that an instance stands on; or the root of its prefab, if that is a group.
---@param node edit.entry
---@return edit.entry?
function values.base(node)
    local entry = syntax.find(node, "prefab")
    local path = entry and entry.values[1] and entry.values[1].text
    if path and prefabs[path] == nil then
        local is_read, root = pcall(function()
            return syntax.parse(host.read_text(path), path)
        end)
        local tops = is_read and tree.children(root) or {}
        prefabs[path] = is_read and (#tops == 1 and tops[1] or root)
    end
    return path and prefabs[path] or nil
end

---An entity and those that it stands on, nearest first.
---@param node edit.entry
---@return edit.entry[]
function values.layers(node)
    local layers = { node }
    while #layers < DEEPEST_PREFAB and layers[#layers].name == "entity" do
        local base = values.base(layers[#layers])
        if not base or base.name ~= "entity" then
            break
        end
        layers[#layers + 1] = base
    end
    return layers
end

local function schema_of(node)
    return node.name == "entity" and fields.entity or fields.scene
end

-- Each step is a field, and for one of several its number.
---@return { field: edit.field, number: integer? }[]
local function parse_path(node, path)
    local steps, block = {}, schema_of(node)
    local property = commands.expect(path, "string", "the field"):match("^properties%.(.+)")
    local outer = property and fields.member(block, "properties")
    if outer then
        return { { field = outer }, { field = fields.member(outer, property) } }
    end
    for part in path:gmatch("[^.]+") do
        if block.type == "block" and block.is_list and not steps[#steps].number then
            steps[#steps].number = math.tointeger(tonumber(part))
                or error(("%s: say which, as in %s.1"):format(path, block.name), 0)
        else
            local field = block.type == "block" and fields.member(block, part)
            if not field then
                local hint = host.hint(part, block.items or {}) or ""
                error(("%s has no field '%s'%s"):format(block.name, part, hint), 0)
            end
            steps[#steps + 1], block = { field = field }, field
        end
    end
    return #steps > 0 and steps or error("the field needs a name", 0)
end

local function follow(entry, steps)
    for _, step in ipairs(steps) do
        entry = syntax.find(entry, step.field.name, step.number)
    end
    return entry
end

---The entry that gives a field its value, in the entity or in its prefab.
---@param node edit.entry
---@param path string
---@return edit.entry?
---@return edit.field
function values.entry(node, path)
    local steps = parse_path(node, path)
    local top, field = steps[1].field.name, steps[#steps].field
    for _, layer in ipairs(values.layers(node)) do
        local entry = follow(layer, steps)
        local hides_rest = top ~= "properties" and syntax.find(layer, top)
        if entry or hides_rest or (top == "degrees" and syntax.find(layer, "rotation")) then
            return entry, field
        end
    end
    return nil, field
end

---A field's value, or else its default.
---@param node edit.entry
---@param path string
---@return any
function values.get(node, path)
    local entry, field = values.entry(node, path)
    if entry then
        return fields.read(entry, field)
    end
    return field.default
end

local function place_for(block, schema, field)
    for index, child in ipairs(block.children) do
        local other = child.name ~= "entity" and fields.member(schema, child.name)
        if child.name == "entity" or (other and (other.rank or 0) > (field.rank or 0)) then
            return index
        end
    end
    return #block.children + 1
end

local function is_word(name)
    local is_read, root = pcall(syntax.parse, name, "")
    local entry = is_read and root.children[1]
    return entry and entry.head == name and #entry.values == 0
end

local function add_entry(block, schema, field, entry_values)
    if not field.rank and not is_word(field.name) then
        error(("'%s' is not a name of letters, digits and _"):format(field.name), 0)
    end
    local entry = syntax.new(field.name, entry_values)
    if field.type == "block" then
        entry.open, entry.tail = " {", " "
    end
    syntax.insert(block, place_for(block, schema, field), entry, block.name == "")
    if field.type == "block" and not syntax.is_one_line(block) then
        syntax.open_block(entry)
    end
    return entry
end

-- Mends an entry that should be a block, and has values or no braces.
local function as_block(entry)
    syntax.set_values(entry, {})
    if not entry.tail then
        syntax.open_block(entry)
    end
    return entry
end

local function remove_all(block, name)
    for index = #block.children, 1, -1 do
        if block.children[index].name == name:lower() then
            syntax.remove(block.children[index])
        end
    end
end

local write

local function fill(entry, field, value)
    for name, item in pairs(commands.expect(value, "table", field.name)) do
        local member = fields.member(field, tostring(name))
        if not member then
            local hint = host.hint(tostring(name), field.items) or ""
            error(("%s has no field '%s'%s"):format(field.name, name, hint), 0)
        end
        write(entry, field, { field = member }, item)
    end
end

function write(block, schema, step, value)
    local field = step.field
    local entry = syntax.find(block, field.name, step.number)
    if value == nil and step.number then
        return entry and syntax.remove(entry)
    elseif value == nil then
        remove_all(block, field.name)
    elseif field.type ~= "block" and entry then
        syntax.set_values(entry, fields.values(value, field))
    elseif field.type ~= "block" then
        add_entry(block, schema, field, fields.values(value, field))
    elseif field.is_list and not step.number then
        remove_all(block, field.name)
        for _, item in ipairs(commands.expect(value, "table", field.name)) do
            fill(add_entry(block, schema, field, {}), field, item)
        end
    else
        entry = entry and as_block(entry) or add_entry(block, schema, field, {})
        while entry.children[1] do
            syntax.remove(entry.children[1])
        end
        fill(entry, field, value)
        tree.touch(entry)
    end
end

---Puts a copy of a field of another entity into its place among an entity's own.
---@param node edit.entry
---@param entry edit.entry
function values.insert_copy(node, entry)
    local field = fields.member(fields.entity, entry.name) or {}
    syntax.insert(node, place_for(node, fields.entity, field), tree.copy(entry))
    tree.touch(node)
end

---A block of an entity that can be changed. An instance's block replaces its prefab's whole, so it
---starts as a copy of that.
---@param node edit.entry
---@param name string
---@return edit.entry
function values.own_block(node, name)
    local inherited = values.entry(node, name)
    if inherited and inherited.parent ~= node and name ~= "properties" then
        values.insert_copy(node, inherited)
    end
    return syntax.find(node, name) or add_entry(node, fields.entity, fields.entity.items[name], {})
end

local function check(node, field)
    local entry = not field.is_own and syntax.find(node, field.name)
    if not entry then
        return
    end
    local text = syntax.bare_text(entry)
    local is_entity = node.name == "entity"
    local inside = is_entity and text or text:sub(#entry.head + #entry.open + 1, -2)
    local _, problem = host.try("check", is_entity and "entity" or field.name, inside)
    if problem then
        error(problem:gsub("^:%d+:%d+: ", ""), 0)
    end
end

local function remove_rival(node, name)
    local rival = node.name == "entity" and RIVALS[name]
    if rival then
        remove_all(node, rival)
    end
    if (rival == "model" or rival == "shape") and values.entry(node, rival) then
        local blank = rival == "model" and "" or "none"
        write(node, fields.entity, { field = fields.entity.items[rival] }, blank)
    end
end

---Sets a field of an entity or of the scene's root; nil takes it away.
---@param node edit.entry
---@param path string
---@param value any
function values.set(node, path, value)
    local steps = parse_path(node, path)
    local top = steps[1].field
    if top == fields.entity.items.name then
        return tree.rename(node, commands.expect(value or "", "string", "the name"))
    elseif #steps > 1 and node.name == "entity" and values.entry(node, top.name) then
        values.own_block(node, top.name)
    end
    local block, schema = node, schema_of(node)
    for index = 1, #steps - 1 do
        local field = steps[index].field
        local inner = syntax.find(block, field.name, steps[index].number)
        if not inner and value == nil then
            return
        end
        block, schema = inner and as_block(inner) or add_entry(block, schema, field, {}), field
        tree.touch(block)
    end
    write(block, schema, steps[#steps], value)
    if value ~= nil and value ~= "" and value ~= "none" then
        remove_rival(node, top.name)
    end
    check(node, top)
    tree.touch(node)
end

return values
