-- The entities that show the scene. They follow the document, and never change it.

local history = require("history")
local host = require("host")
local places = require("scene.places")
local strokes = require("scene.strokes")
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
---@field parts reel.entity[] Those that show a model, of it and what its prefab brings along.
---@field box? reel.vec3 The size of a pane or of water, which have no model.
---@field is_terrain? boolean
---@field [string] any

local stage = {
    is_simulating = false,
    ---What is wrong with the sun, the sky or the like.
    ---@type string?
    problem = nil,
}

---@type edit.actor[]
local actors = {}
local shown_version, shown_surroundings

local function cause(problem)
    return (tostring(problem):gsub("^.-%(scene%):%d+:%d+: ", ""))
end

-- The text of its own fields: without its place and its strokes, or else whole.
local function describe(node, is_whole)
    local parts = { node.head .. " {" }
    for _, child in ipairs(node.children) do
        if child.name == "terrain" and not is_whole then
            parts[#parts + 1] = strokes.text_without(child)
        elseif child.name ~= "entity" and (is_whole or not places.FIELDS[child.name]) then
            parts[#parts + 1] = syntax.bare_text(child)
        end
    end
    return table.concat(parts, "\n") .. "\n}"
end

local function gather_parts(entity, parts)
    if not entity.visible then
        return parts
    end
    parts[#parts + 1] = #entity:nodes() > 0 and entity or nil
    for _, child in ipairs(entity:children()) do
        gather_parts(child, parts)
    end
    return parts
end

local function spawn(node, parent, look)
    local where = { text = describe(node, true), parent = parent }
    local is_spawned, result = pcall(reel.spawn_scene, "(scene)", where)
    local actor = { node = node, parent = parent, look = look }
    actor.entity = is_spawned and result or reel.spawn { parent = parent }
    actor.problem = not is_spawned and cause(result) or nil
    actor.parts = gather_parts(actor.entity, {})
    actor.entity.visible = actor.entity.visible and not node.is_hidden
    actor.is_terrain = is_spawned and values.entry(node, "terrain") ~= nil
    strokes.begin(actor)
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

-- Ropes and terrain stay where they were spawned until time passes.
local function can_follow(actor)
    if actor.is_terrain then
        local own, entity = places.own(actor.node), actor.entity
        local is_turned = own.rotation ~= entity.rotation or own.scale ~= entity.scale
        return own.position == entity.position and not is_turned and strokes.catch_up(actor)
    end
    return not actor.problem and not values.entry(actor.node, "rope")
end

local function update(node, parent)
    local actor = node.actor
    local is_there = actor and actor.parent == parent and actor.entity:exists()
    if is_there and actor.revision == node.revision then
        return actor
    end
    local look = describe(node)
    if not is_there or actor.look ~= look or not can_follow(actor) then
        if actor then
            remove(actor)
        end
        actor, is_there = spawn(node, parent, look), false
        node.actor = actor
    end
    if is_there and not actor.is_terrain or actor.problem then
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
    return update(node, above and stage.actor(above).entity)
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

---Whether the user has put it, or an entity above it, out of sight.
---@param node? edit.entry
---@return boolean
function stage.is_hidden(node)
    return node ~= nil and (node.is_hidden or stage.is_hidden(tree.parent(node)))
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
