-- The entities of the open scene: their names, their order, the selection, and how commands name
-- them.

local documents = require("documents")
local history = require("history")
local host = require("host")
local literal = require("literal")
local syntax = require("syntax")

---@class edit.scene
---@field root edit.entry
---@field selection edit.entry[] The last one is the active one.
---@field name_counts table<string, integer>

local DEEPEST = 40

local tree = {}

---@return edit.scene
function tree.scene()
    return documents.current().content
end

---@param block edit.entry
---@return edit.entry[]
function tree.children(block)
    local found = {}
    for _, child in ipairs(block.children) do
        found[#found + 1] = child.name == "entity" and child or nil
    end
    return found
end

---The entities below a block, or in the scene; each comes before its children.
---@param block? edit.entry
---@param found? edit.entry[]
---@return edit.entry[]
function tree.all(block, found)
    found = found or {}
    for _, child in ipairs((block or tree.scene().root).children) do
        if child.name == "entity" then
            found[#found + 1] = child
            tree.all(child, found)
        end
    end
    return found
end

---@param node edit.entry
---@return edit.entry?
function tree.parent(node)
    return node.parent and node.parent.name == "entity" and node.parent or nil
end

---@param node edit.entry
---@return string
function tree.name(node)
    local field = #node.values == 0 and syntax.find(node, "name") or node
    return field.values[1] and field.values[1].text or ""
end

---@param text string
---@param path string
---@return edit.scene
function tree.load(text, path)
    local scene = { root = syntax.parse(text, path), selection = {}, name_counts = {} }
    local version = syntax.find(scene.root, "version")
    if version and tonumber(version.values[1] and version.values[1].text or "") ~= 1 then
        error(("%s: has '%s', and this Reel edits version 1"):format(path, version.head), 0)
    end
    for _, node in ipairs(tree.all(scene.root)) do
        scene.name_counts[tree.name(node)] = (scene.name_counts[tree.name(node)] or 0) + 1
    end
    return scene
end

local function count_name(node, amount)
    local counts, name = tree.scene().name_counts, tree.name(node)
    history.set(counts, name, (counts[name] or 0) + amount)
end

---A name that no entity has: `name`, or it with another number.
---@param name string
---@return string
function tree.unused_name(name)
    local counts, stem = tree.scene().name_counts, name:gsub(" %d+$", "")
    local function is_used(number)
        return (counts[stem .. " " .. number] or 0) > 0
    end
    if name == "" or (counts[name] or 0) == 0 then
        return name
    end
    local used, free = 1, 2
    while is_used(free) do
        used, free = free, free * 2
    end
    while free - used > 1 do
        local middle = math.floor((used + free) / 2)
        used, free = is_used(middle) and middle or used, is_used(middle) and free or middle
    end
    return stem .. " " .. free
end

---Notes that an entity's own fields have changed.
---@param node edit.entry
function tree.touch(node)
    history.set(node, "revision", history.version)
end

---@param node edit.entry
---@param name string
function tree.rename(node, name)
    local values = name == "" and {} or { syntax.text_value(name) }
    count_name(node, -1)
    local field = syntax.find(node, "name")
    if field then
        syntax.remove(field)
    end
    syntax.set_values(node, values)
    count_name(node, 1)
    tree.touch(node)
end

---@param node edit.entry
---@param parent? edit.entry
---@param after? edit.entry A child of that parent; without one it comes last.
function tree.attach(node, parent, after)
    local block = parent or tree.scene().root
    local index = after and syntax.index(after) + 1 or #block.children + 1
    local before = block.children[index - 1]
    local is_in_list = before and before.name == "entity" and syntax.is_one_line(before)
    if parent then
        syntax.open_block(parent)
    end
    syntax.insert(block, index, node, before and not (is_in_list and syntax.is_one_line(node)))
    for _, each in ipairs(tree.all(node, { node })) do
        count_name(each, 1)
        if syntax.depth(each) >= DEEPEST then
            error(("entities nest at most %d deep"):format(DEEPEST), 0)
        end
    end
end

---@param node edit.entry
function tree.detach(node)
    for _, each in ipairs(tree.all(node, { node })) do
        count_name(each, -1)
    end
    syntax.remove(node)
end

---A copy without the comments around it.
---@param node edit.entry
---@return edit.entry
function tree.copy(node)
    local copy = syntax.copy(node)
    copy.lead, copy.trail = "\n" .. (node.lead:match("\n([ \t]*)$") or ""), ""
    return copy
end

---@param node edit.entry
---@param above edit.entry
---@return boolean
function tree.is_within(node, above)
    return node == above or node.parent ~= nil and tree.is_within(node.parent, above)
end

---@return edit.entry[]
function tree.selection()
    return tree.scene().selection
end

local selected = {}

---@param node edit.entry
---@return boolean
function tree.is_selected(node)
    if selected.list ~= tree.selection() then
        selected = { list = tree.selection() }
        for _, each in ipairs(selected.list) do
            selected[each] = true
        end
    end
    return selected[node] == true
end

---@param nodes edit.entry[]
function tree.select(nodes)
    local list, seen, is_same = {}, {}, true
    for _, node in ipairs(nodes) do
        if not seen[node] then
            list[#list + 1], seen[node] = node, true
            is_same = is_same and tree.selection()[#list] == node
        end
    end
    if not is_same or #list ~= #tree.selection() then
        history.set(tree.scene(), "selection", list)
    end
end

---The selected entities that are not below another one.
---@return edit.entry[]
function tree.selected_tops()
    local tops = {}
    for _, node in ipairs(tree.selection()) do
        local above = tree.parent(node)
        while above and not tree.is_selected(above) do
            above = tree.parent(above)
        end
        tops[#tops + 1] = not above and node or nil
    end
    return tops
end

---@generic T
---@param nodes T[]
---@return T[]
function tree.require_some(nodes)
    return #nodes > 0 and nodes or error("nothing is selected", 0)
end

local index = {}

-- Each entity by its name, and its number among those with that name.
local function names()
    if index.version ~= history.version then
        index = { version = history.version, by_name = {}, numbers = {} }
        for _, node in ipairs(tree.all()) do
            local namesakes = index.by_name[tree.name(node)] or {}
            namesakes[#namesakes + 1], index.numbers[node] = node, #namesakes + 1
            index.by_name[tree.name(node)] = namesakes
        end
    end
    return index
end

-- A handle keeps its entity where scripts cannot reach it.
local NODE = {}

local HANDLE = {
    stand_in = function(handle)
        local node = handle[NODE]
        local name = tree.name(node)
        return tree.scene().name_counts[name] == 1 and name or { name, names().numbers[node] or 0 }
    end,
}

function HANDLE.__tostring(handle)
    return tree.name(handle[NODE])
end

---What scripts get for an entity. It is echoed as the entity's name, or if others share that as
---`{ name, number }`.
---@param node edit.entry
---@return table
function tree.handle(node)
    node.handle = node.handle or setmetatable({ [NODE] = node }, HANDLE)
    return node.handle
end

---@param nodes edit.entry[]
---@return table[]
function tree.handles(nodes)
    local handles = {}
    for number, node in ipairs(nodes) do
        handles[number] = tree.handle(node)
    end
    return handles
end

---The entity that a handle, a name or `{ name, number }` stands for.
---@param reference any
---@return edit.entry
function tree.find(reference)
    if getmetatable(reference) == HANDLE then
        if not tree.is_within(reference[NODE], tree.scene().root) then
            error("the entity is no longer in the scene", 0)
        end
        return reference[NODE]
    end
    local name, number = reference, nil
    if type(reference) == "table" then
        name, number = reference[1], reference[2]
    end
    local namesakes = type(name) == "string" and names().by_name[name] or {}
    if #namesakes > 1 and not number then
        local advice = literal.write { name, 1 }
        error(("%d entities have that name; %s is the first"):format(#namesakes, advice), 0)
    elseif not namesakes[number or 1] then
        local hint = #namesakes == 0 and host.hint(tostring(name), names().by_name) or ""
        error(("there is no entity %s%s"):format(literal.write(reference), hint), 0)
    end
    return namesakes[number or 1]
end

---The entities that references, or lists of them, stand for.
---@param references table
---@param found? edit.entry[]
---@return edit.entry[]
function tree.find_all(references, found)
    found = found or {}
    for _, item in ipairs(references) do
        if type(item) == "table" and not getmetatable(item) and type(item[2]) ~= "number" then
            tree.find_all(item, found)
        else
            found[#found + 1] = tree.find(item)
        end
    end
    return found
end

return tree
