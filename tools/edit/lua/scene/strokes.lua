-- A terrain's sculpting and paint are its `strokes`. New ones are made on the terrain that is
-- shown, which is far quicker than spawning it again.

local fields = require("scene.fields")
local syntax = require("syntax")

local strokes = {
    ---@type edit.field
    field = fields.entity.items.terrain.items.strokes,
}

---@param node edit.entry
---@return edit.entry[]
function strokes.list(node)
    local found = {}
    for _, child in ipairs((syntax.find(node, "terrain") or {}).children or {}) do
        found[#found + 1] = child.name == "strokes" and child or nil
    end
    return found
end

---The text of a `terrain` block without its strokes.
---@param block edit.entry
---@return string
function strokes.text_without(block)
    local parts = {}
    for _, child in ipairs(block.children) do
        parts[#parts + 1] = child.name ~= "strokes" and syntax.bare_text(child) or nil
    end
    return ("terrain {\n%s\n}"):format(table.concat(parts, "\n"))
end

local function note(entry)
    return { entry = entry, revision = entry.revision, text = syntax.bare_text(entry) }
end

---Notes that an actor has been spawned with all its strokes.
---@param actor edit.actor
function strokes.begin(actor)
    actor.strokes = {}
    for index, entry in ipairs(strokes.list(actor.node)) do
        actor.strokes[index] = note(entry)
    end
end

local function make(entity, entry)
    local dab = fields.read(entry, strokes.field)
    dab.position = entity:world_position() + reel.vec3(dab.position or 0)
    entity:brush(dab)
end

---Makes the strokes that an actor lacks. False if it must be spawned again instead.
---@param actor edit.actor
---@return boolean
function strokes.catch_up(actor)
    local made, wanted = actor.strokes, strokes.list(actor.node)
    -- The first stroke takes the place of any in the terrain's own file.
    if #wanted < #made or (#made == 0 and #wanted > 0) then
        return false
    end
    for index, entry in ipairs(wanted) do
        local old = made[index]
        if not old or old.entry ~= entry or old.revision ~= entry.revision then
            made[index] = note(entry)
            if old and old.text ~= made[index].text then
                return false
            elseif not old and not pcall(make, actor.entity, entry) then
                return false
            end
        end
    end
    return true
end

return strokes
