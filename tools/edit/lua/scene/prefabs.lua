-- The commands that write other files from a scene: prefabs and models.

local commands = require("commands")
local documents = require("documents")
local edits = require("scene.edits")
local history = require("history")
local host = require("host")
local log = require("log")
local places = require("scene.places")
local shapes = require("scene.shapes")
local stage = require("scene.stage")
local syntax = require("syntax")
local tree = require("scene.tree")
local values = require("scene.values")

local EXPORT_TAG = "(exported)"
local PLACE_FIELDS = { "position", "rotation", "degrees", "scale" }

local define = edits.define

local function write_new(path, bytes, overwrites)
    local there = host.read(path)
    if there and there ~= bytes and not overwrites then
        error(path .. ": exists; choose another name, or give `overwrite = true`", 0)
    elseif there ~= bytes then
        host.write(path, bytes)
    end
end

-- The text of a scene that holds a copy of an entity, with this place.
local function text_alone(node, place)
    local mark = history.mark()
    local root, copy = syntax.parse("version 1\n", ""), tree.copy(node)
    syntax.insert(root, 2, copy, true)
    for _, name in ipairs(PLACE_FIELDS) do
        values.set(copy, name, nil)
    end
    places.put(copy, place)
    local text = syntax.text(root)
    history.take_back(mark)
    return text
end

define("edit.make_prefab(path, options): saves the selection, and instances it", function(path, how)
    local options = commands.options(how, { overwrite = false })
    if not host.has_extension(commands.expect(path, "string", "the path"), ".scene") then
        error(path .. ": a prefab's name ends in .scene", 0)
    elseif path:lower() == documents.current().path:lower() then
        error(path .. " cannot hold itself", 0)
    end
    local tops, node = tree.require_some(tree.selected_tops()), nil
    if #tops > 1 then
        local box = shapes.box(tops)
        local foot = box.min:lerp(box.max, 0.5):with { y = box.min.y }
        node = edits.group(tree.unused_name(host.stem(path)), foot)
    end
    node = node or tops[1]
    for _, each in ipairs(tree.all(node, { node })) do
        if values.get(each, "prefab"):lower() == path:lower() then
            error(path .. " cannot hold itself; unpack the instance first", 0)
        end
    end
    local place, own = places.world(node), places.own(node)
    local text = text_alone(node, { rotation = own.rotation, scale = own.scale })
    write_new(path, text, options.overwrite)
    stage.clear()
    local instance = edits.create(tree.name(node), tree.parent(node), node)
    tree.detach(node)
    values.set(instance, "prefab", path)
    places.put(instance, place)
    tree.select { instance }
    return tree.handle(instance)
end)

local function inherit(node, entry)
    if entry.name == "properties" then
        for _, property in ipairs(entry.children) do
            if not syntax.find(syntax.find(node, "properties"), property.name) then
                local block = values.own_block(node, "properties")
                syntax.insert(block, #block.children + 1, tree.copy(property))
            end
        end
    elseif not syntax.find(node, entry.name) and not places.FIELDS[entry.name] then
        values.insert_copy(node, entry)
    end
end

define("edit.unpack(): turns the selected instances into plain entities", function()
    local count = 0
    for _, node in ipairs(tree.require_some(tree.selection())) do
        local base, place = values.base(node), places.world(node)
        if base then
            count = count + 1
            values.set(node, "prefab", nil)
            for _, entry in ipairs(base.children) do
                if entry.name == "entity" then
                    tree.attach(tree.copy(entry), node)
                elseif base.name == "entity" then
                    inherit(node, entry)
                end
            end
            places.put(node, place)
        end
    end
    return count > 0 and count or error("no instance of a prefab is selected", 0)
end)

local function refuse_input(path)
    for _, entity in ipairs(reel.find_all()) do
        if entity.model:lower() == path:lower() then
            error(path .. ": the scene uses this model, so it is not overwritten", 0)
        end
    end
end

local function encode(nodes, origin)
    local group = reel.spawn { tags = EXPORT_TAG }
    local is_encoded, result = pcall(function()
        for _, node in ipairs(nodes) do
            local place = places.world(node)
            place.position = place.position - origin
            reel.spawn_scene(tree.name(node), { text = text_alone(node, place), parent = group })
        end
        return host.call("export", EXPORT_TAG)
    end)
    group:remove()
    return is_encoded and result or error((result:gsub("^%(editor%).-reel.spawn_scene: ", "")), 0)
end

local EXPORT_DOC = "edit.export(path, { selected, centered, overwrite }): writes a .glb model"

define(EXPORT_DOC, function(path, how)
    local options = commands.options(how, { selected = false, centered = false, overwrite = false })
    if not host.has_extension(commands.expect(path, "string", "the path"), ".glb") then
        error(path .. ": the model's name must end in .glb", 0)
    end
    local nodes = options.selected and tree.require_some(tree.selected_tops())
        or tree.children(tree.scene().root)
    stage.actors()
    refuse_input(path)
    local bytes = encode(nodes, options.centered and places.pivot(nodes) or reel.vec3())
    write_new(path, bytes, options.overwrite)
    log.add("note", ("%s: %d bytes"):format(path, #bytes))
end, "outside")
