-- The commands that select, add, remove and describe entities, and what scripts can ask of them.

local commands = require("commands")
local documents = require("documents")
local host = require("host")
local literal = require("literal")
local places = require("scene.places")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local syntax = require("syntax")
local tree = require("scene.tree")
local values = require("scene.values")

local edits = {}

---Defines a command of scenes. Its name is that in its doc.
---@param doc string
---@param run function
---@param kind? "outside"|"view"|"query"
function edits.define(doc, run, kind)
    local name = doc:match("^edit%.([%w_]+)")
    commands.define { name = name, doc = doc, run = run, kind = kind, mode = "scene" }
end

local define = edits.define

define("edit.select(...): selects these entities, or lists of them; or none", function(...)
    tree.select(tree.find_all { ... })
end)

define("edit.select_also(...): adds entities to the selection", function(...)
    local nodes = tree.selection()
    tree.select(tree.find_all({ ... }, table.move(nodes, 1, #nodes, 1, {})))
end)

define("edit.deselect(...): takes entities out of the selection", function(...)
    local is_named, kept = {}, {}
    for _, node in ipairs(tree.find_all { ... }) do
        is_named[node] = true
    end
    for _, node in ipairs(tree.selection()) do
        kept[#kept + 1] = not is_named[node] and node or nil
    end
    tree.select(kept)
end)

define("edit.select_all(): selects every entity", function()
    tree.select(tree.all())
end)

define("edit.invert(): selects all that the selection does not hold or move", function()
    local is_involved, others = {}, {}
    for _, node in ipairs(tree.selection()) do
        for _, below in ipairs(tree.all(node)) do
            is_involved[below] = true
        end
        ---@type edit.entry?
        local above = node
        while above do
            is_involved[above] = true
            above = tree.parent(above)
        end
    end
    for _, node in ipairs(tree.all()) do
        others[#others + 1] = not is_involved[node] and node or nil
    end
    tree.select(others)
end)

local function name_for(def)
    local file, kind = def.prefab or def.model, def.shape
    for _, block in ipairs { "light", "glass", "water", "rope", "terrain" } do
        kind = kind or (def[block] and block)
    end
    local name = type(file) == "string" and host.stem(file) or tostring(kind or "entity")
    return tree.unused_name((name:gsub("_", " "):gsub("^%l", string.upper)))
end

---Raises an error if an entity cannot be spawned.
---@param node edit.entry
function edits.require_sound(node)
    local prefab = values.get(node, "prefab")
    if prefab:lower() == documents.current().path:lower() then
        error(prefab .. " cannot hold itself", 0)
    elseif stage.actor(node).problem then
        error(stage.actor(node).problem, 0)
    end
end

---A new entity that has no fields yet.
---@param name string
---@param parent? edit.entry
---@param after? edit.entry
---@return edit.entry
function edits.create(name, parent, after)
    local node = syntax.new("entity", name == "" and {} or { syntax.text_value(name) })
    node.open, node.tail = " {", "\n"
    tree.attach(node, parent, after)
    return node
end

define("edit.add { name, parent, FIELD... }: adds an entity, selects it and gives it", function(def)
    commands.expect(def, "table", "its argument")
    local node = edits.create(def.name or name_for(def), def.parent and tree.find(def.parent))
    values.set(node, "prefab", def.prefab)
    for name, value in pairs(def) do
        if name ~= "name" and name ~= "parent" then
            values.set(node, name, value)
        end
    end
    edits.require_sound(node)
    tree.select { node }
    return tree.handle(node)
end)

local generators, is_generating = {}, false

-- It is not a command itself, because scripts call it as they load.
function commands.edit.generator(name, build)
    commands.expect(name, "string", "edit.generator: the name")
    generators[name] = commands.expect(build, "function", "edit.generator: the second argument")
end

---Whether a script makes an entity's children.
---@param node edit.entry
---@return boolean
function edits.is_generated(node)
    return generators[values.get(node, "properties.generator") or false] ~= nil
end

local function generate(node)
    if is_generating or not edits.is_generated(node) then
        return
    end
    local selection, kept = tree.selection(), {}
    is_generating = true
    local build = generators[values.get(node, "properties.generator")]
    local is_built, problem = pcall(build, tree.handle(node))
    is_generating = false
    if not is_built then
        error(problem, 0)
    end
    for _, each in ipairs(selection) do
        kept[#kept + 1] = tree.is_within(each, tree.scene().root) and each or nil
    end
    tree.select(kept)
end

define(
    "edit.set(field, value): sets a field of the selection; nil removes it",
    function(path, value)
        for _, node in ipairs(tree.require_some(tree.selection())) do
            if tree.is_within(node, tree.scene().root) then
                values.set(node, path, value)
                if path == "prefab" and value then
                    edits.require_sound(node)
                elseif path:find("^properties") then
                    generate(node)
                end
            end
        end
    end
)

define("edit.set_scene(field, value): the same for `sun.color` and the like", function(path, value)
    values.set(tree.scene().root, path, value)
end)

define("edit.rename(name): names the selection", function(name)
    for _, node in ipairs(tree.require_some(tree.selection())) do
        tree.rename(node, commands.expect(name, "string", "the name"))
    end
end)

define("edit.delete(): removes the selection", function()
    for _, node in ipairs(tree.require_some(tree.selected_tops())) do
        tree.detach(node)
    end
    tree.select {}
end)

local function attach_copy(copy, parent, after)
    local name = tree.unused_name(tree.name(copy))
    tree.attach(copy, parent, after)
    tree.rename(copy, name)
    return copy
end

define("edit.duplicate(): copies the selection in place; selects and gives the copies", function()
    local copies = {}
    for index, node in ipairs(tree.require_some(tree.selected_tops())) do
        local parent = tree.parent(node)
        copies[index] = attach_copy(tree.copy(node), parent, not parent and node or nil)
    end
    tree.select(copies)
    return tree.handles(copies)
end)

local clipboard = ""

local function copy()
    local parts = {}
    for index, node in ipairs(tree.require_some(tree.selected_tops())) do
        parts[index] = tree.copy(node).lead:sub(2) .. syntax.bare_text(node) .. "\n"
    end
    clipboard = table.concat(parts)
    host.call("copy", clipboard)
end

define("edit.copy(): puts the selection on the clipboard, as text", copy, "view")

define("edit.paste(text): adds the entities of a text, or of the clipboard", function(text)
    local root = syntax.parse(commands.expect(text, "string", "the text"), "the clipboard")
    local copies = {}
    for index, node in ipairs(tree.children(root)) do
        copies[index] = attach_copy(tree.copy(node))
    end
    tree.select(#copies > 0 and copies or error("there is no entity to paste", 0))
end)

function commands.all.paste.complete(arguments)
    arguments.n = 1
    arguments[1] = arguments[1] or host.option("window") and host.call("paste") or clipboard
end

---Gives an entity another parent, and leaves it where it is in the world.
---@param node edit.entry
---@param parent? edit.entry
---@param after? edit.entry
function edits.adopt(node, parent, after)
    if parent and tree.is_within(parent, node) then
        error(("'%s' cannot go inside itself"):format(tree.name(node)), 0)
    end
    local place = places.world(node)
    tree.detach(node)
    tree.attach(node, parent, after)
    places.put(node, place)
end

define("edit.set_parent(entity): puts the selection inside it, or at the top", function(reference)
    local parent = reference and tree.find(reference)
    for _, node in ipairs(tree.require_some(tree.selected_tops())) do
        edits.adopt(node, parent)
    end
end)

---Puts the selection into a new entity, and selects that.
---@param name string
---@param pivot? reel.vec3
---@return edit.entry
function edits.group(name, pivot)
    local tops = tree.require_some(tree.selected_tops())
    local group = edits.create(name, tree.parent(tops[1]), tops[1])
    places.put(group, { position = pivot or places.pivot(tops) })
    for _, node in ipairs(tops) do
        edits.adopt(node, group)
    end
    tree.select { group }
    return group
end

define(
    "edit.group(name, pivot): puts the selection in a new entity, and gives it",
    function(name, at)
        return tree.handle(edits.group(name or tree.unused_name("Group"), at and reel.vec3(at)))
    end
)

local function has_look(node)
    for _, child in ipairs(node.children) do
        if not places.FIELDS[child.name] and child.name ~= "properties" then
            return true
        end
    end
    return false
end

define("edit.ungroup(): frees the children of the selection; a bare group goes", function()
    local freed = {}
    for _, group in ipairs(tree.require_some(tree.selected_tops())) do
        local last = group
        for _, child in ipairs(tree.children(group)) do
            edits.adopt(child, tree.parent(group), last)
            freed[#freed + 1], last = child, child
        end
        if last ~= group and not has_look(group) then
            tree.detach(group)
        end
    end
    tree.select(#freed > 0 and freed or error("the selection has no children", 0))
end)

define("edit.selection(): the selected entities", function()
    return tree.handles(tree.selection())
end, "query")

define("edit.entities(): every entity", function()
    return tree.handles(tree.all())
end, "query")

define("edit.children(entity): its children, or the entities at the top", function(reference)
    return tree.handles(tree.children(reference and tree.find(reference) or tree.scene().root))
end, "query")

define("edit.parent(entity): its parent, if it has one", function(reference)
    local parent = tree.parent(tree.find(reference))
    return parent and tree.handle(parent)
end, "query")

define(
    "edit.get(entity, field): a field's value; without an entity, the scene's",
    function(of, path)
        local node = of and tree.find(of) or tree.scene().root
        if of and path == "name" then
            return tree.name(node)
        end
        return literal.plain(values.get(node, path))
    end,
    "query"
)

define("edit.unused_name(name): the name, with a number if an entity has it", function(name)
    return tree.unused_name(commands.expect(name, "string", "the name"))
end, "query")

define("edit.has_model(entity): whether it, or one below it, shows a model or shape", function(of)
    local node = tree.find(of)
    for _, each in ipairs(tree.all(node, { node })) do
        if #stage.actor(each).parts > 0 then
            return true
        end
    end
    return false
end, "query")

define("edit.place(entity): its position, rotation and scale in the world", function(reference)
    local place = places.world(tree.find(reference))
    return place.position, place.rotation, place.scale
end, "query")

define("edit.bounds(...): the lowest and the highest corner around entities", function(...)
    local box = shapes.box(tree.find_all { ... })
    return box.min, box.max
end, "query")

return edits
