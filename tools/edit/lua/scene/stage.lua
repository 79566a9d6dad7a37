-- The entities that show the scene. They follow the document, and never change it.

local history = require("history")
local host = require("host")
local places = require("scene.places")
local syntax = require("syntax")
local tree = require("scene.tree")
local values = require("scene.values")

---What shows one entity of the document.
---@class edit.actor
---@field node edit.entry
---@field entity reel.entity
---@field parent? reel.entity
---@field look string Its fields but for its place.
---@field revision? integer
---@field problem? string Why it could not be spawned.
---@field parts reel.entity[] It, and what its prefab brings along.
---@field box? reel.vec3 The size of a pane or of water, which have no model.
---@field [string] any

local stage = {
    is_simulating = false,
    ---What is wrong with the sun, the sky or the like.
    ---@type string?
    problem = nil,
    ---Told of each actor whenever the document has changed.
    ---@type fun(actor: edit.actor)[]
    watchers = {},
    ---Entries that are left out when an entity is spawned, by the name of their block.
    ---@type table<string, string>
    withheld = {},
}

---@type edit.actor[]
local actors = {}
local shown_version, shown_surroundings

local function cause(problem)
    return (tostring(problem):gsub("^.-%(scene%):%d+:%d+: ", ""))
end

local function entry_text(entry)
    local left_out = syntax.find(entry, stage.withheld[entry.name] or "")
    if not left_out then
        return syntax.bare_text(entry)
    end
    local parts = {}
    for _, child in ipairs(entry.children) do
        parts[#parts + 1] = child ~= left_out and syntax.bare_text(child) or nil
    end
    return ("%s {\n%s\n}"):format(entry.head, table.concat(parts, "\n"))
end

-- The text of its own fields, without and with its place.
local function describe(node)
    local look, place = { node.head .. " {" }, {}
    for _, child in ipairs(node.children) do
        if child.name ~= "entity" then
            table.insert(places.FIELDS[child.name] and place or look, entry_text(child))
        end
    end
    local text = table.concat(look, "\n")
    return text, ("%s\n%s\n}"):format(text, table.concat(place, "\n"))
end

local function gather_parts(entity, parts)
    parts[#parts + 1] = entity
    for _, child in ipairs(entity:children()) do
        gather_parts(child, parts)
    end
    return parts
end

local function spawn(node, parent, look, text)
    local is_spawned, result = pcall(reel.spawn_scene, "(scene)", { text = text, parent = parent })
    local actor = { node = node, parent = parent, look = look }
    actor.entity = is_spawned and result or reel.spawn { parent = parent }
    actor.problem = not is_spawned and cause(result) or nil
    actor.parts = gather_parts(actor.entity, {})
    if is_spawned and (values.entry(node, "glass") or values.entry(node, "water")) then
        local size = reel.vec3(values.get(node, "size"))
        actor.box = values.entry(node, "glass") and size:with { z = 0.02 } or size
    end
    actors[#actors + 1], shown_version = actor, nil
    return actor
end

local function remove(actor)
    if actor.entity:exists() then
        actor.entity:remove()
    end
    if actor.node.actor == actor then
        actor.node.actor = nil
    end
end

local function place(actor)
    local own, entity = places.own(actor.node), actor.entity
    entity.position, entity.rotation, entity.scale = own.position, own.rotation, own.scale
end

local function update(node, parent)
    local actor = node.actor
    local is_there = actor and actor.parent == parent and actor.entity:exists()
    if is_there and actor.revision == node.revision then
        return actor
    end
    local look, text = describe(node)
    -- A rope lies where it was spawned until time passes.
    if not is_there or actor.look ~= look or actor.problem or values.entry(node, "rope") then
        if actor then
            remove(actor)
        end
        actor, is_there = spawn(node, parent, look, text), false
        node.actor = actor
    end
    if is_there or actor.problem then
        pcall(place, actor)
    end
    actor.revision = node.revision
    return actor
end

---An entity's actor, brought up to date.
---@param node edit.entry
---@return edit.actor
function stage.actor(node)
    local above = tree.parent(node)
    local actor = update(node, above and stage.actor(above).entity)
    for _, watch in ipairs(stage.watchers) do
        watch(actor)
    end
    return actor
end

local function update_surroundings()
    local parts = {}
    for _, entry in ipairs(tree.scene().root.children) do
        parts[#parts + 1] = entry.name ~= "entity" and syntax.bare_text(entry) or nil
    end
    local text = table.concat(parts, "\n")
    if text ~= shown_surroundings then
        reel.sun {}
        reel.sky {}
        reel.fog {}
        reel.bloom { strength = 0 }
        local is_loaded, problem = pcall(reel.load_scene, "(scene)", { text = text })
        shown_surroundings, stage.problem = text, not is_loaded and cause(problem) or nil
    end
end

---Every actor, brought up to date.
---@return edit.actor[]
function stage.actors()
    if shown_version == history.version then
        return actors
    end
    local current, is_current = {}, {}
    for index, node in ipairs(tree.all()) do
        local above = tree.parent(node)
        local actor = update(node, above and above.actor.entity)
        current[index], is_current[actor] = actor, true
        for _, watch in ipairs(stage.watchers) do
            watch(actor)
        end
    end
    for _, actor in ipairs(actors) do
        if not is_current[actor] then
            remove(actor)
        end
    end
    actors, shown_version = current, history.version
    update_surroundings()
    return actors
end

---Takes everything away, so that it is spawned afresh.
function stage.clear()
    for _, entity in ipairs(reel.find_all()) do
        if entity:exists() then
            entity:remove()
        end
    end
    actors, shown_version, shown_surroundings = {}, nil, nil
    values.forget_prefabs()
end

---Lets time pass for the actors, or puts them back.
---@param is_on boolean
function stage.simulate(is_on)
    if is_on or stage.is_simulating then
        stage.clear()
        stage.actors()
        stage.is_simulating = is_on
        host.call("simulate", is_on and "on" or "")
    end
end

---What would keep a game from loading the scene.
---@return string[]
function stage.problems()
    local problems = {}
    for _, actor in ipairs(stage.actors()) do
        local name = tree.name(actor.node)
        problems[#problems + 1] = actor.problem and ("'%s': %s"):format(name, actor.problem)
    end
    problems[#problems + 1] = stage.problem
    return problems
end

return stage
