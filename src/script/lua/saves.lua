-- The tables of saved games. They are packed as plain values, in which a table, an entity or a
-- known value is only a number or a name.

local engine = ...

local pack, unpack, get_metatable = string.pack, string.unpack, engine.debug.getmetatable
local save = reel.save

-- The declared tables and the known values, by name.
local kept, known = {}, {}
engine.state.saves = { kept = kept, known = known }

-- These letters are in files.
local VECTORS = {
    vec2 = { tag = "2", make = reel.vec2, "x", "y" },
    vec3 = { tag = "3", make = reel.vec3, "x", "y", "z" },
    vec4 = { tag = "4", make = reel.vec4, "x", "y", "z", "w" },
    quat = { tag = "q", make = reel.quat, "x", "y", "z", "w" },
    color = { tag = "c", make = reel.color, "r", "g", "b", "a" },
}

---Puts a table, and all that it holds, into saved games. Loading refills this same table.
---@generic T: table
---@param name string
---@param values T
---@return T values
function reel.save.keep(name, values)
    if type(name) ~= "string" or type(values) ~= "table" then
        error("reel.save.keep: expected a name and a table")
    end
    kept[name] = values
    return values
end

---Names values that the game's code makes in every run: metatables, functions and tables of
---constants. A saved game holds only their names.
---@param values table<string, any>
function reel.save.know(values)
    for name, value in pairs(values) do
        if type(name) ~= "string" or (type(value) ~= "table" and type(value) ~= "function") then
            error("reel.save.know: expected tables and functions under names")
        end
        known[name] = value
    end
end

local function describe_key(key)
    if type(key) == "string" then
        return key:match("^[%a_][%w_]*$") and "." .. key or ("[%q]"):format(key)
    end
    return ("[%s]"):format(tostring(key))
end

local function refuse(walk, owner, step, cause)
    local path = step
    while walk.owners[owner] do
        path, owner = describe_key(walk.keys[owner]) .. path, walk.owners[owner]
    end
    error(("reel.save.write: %s%s %s"):format(walk.keys[owner], path, cause), 0)
end

local function add_table(walk, values, owner, key)
    if walk.keys[values] == nil then
        walk.owners[values], walk.keys[values] = owner, key
        walk.queue[#walk.queue + 1] = values
    end
end

local function add_entity(walk, entity)
    if not walk.numbers[entity] then
        if entity:exists() and not entity:is_saved() and reel.find(entity.name) ~= entity then
            return false
        end
        walk.entities[#walk.entities + 1] = entity
        walk.numbers[entity] = #walk.entities
    end
    return true
end

local PLAIN = { boolean = true, number = true, string = true }

local function visit(walk, value, owner, key)
    if PLAIN[type(value)] or walk.names[value] then
        return
    elseif type(value) == "table" then
        return add_table(walk, value, owner, key)
    end
    local kind = engine.type_name(value)
    if kind == "entity" and not add_entity(walk, value) then
        local cause = "is an entity that is not saved, and has no name of its own"
        refuse(walk, owner, describe_key(key), cause)
    elseif kind ~= "entity" and not VECTORS[kind] then
        kind = kind == "thread" and "coroutine" or kind
        refuse(walk, owner, describe_key(key), ("is a %s, which cannot be saved"):format(kind))
    end
end

-- Finds every table and entity that the roots lead to, and how, with no recursion.
local function walk_from_roots(data)
    local walk = { queue = {}, owners = {}, keys = {}, names = {}, entities = {}, numbers = {} }
    for name, value in pairs(known) do
        walk.names[value] = name
    end
    for name, values in pairs(kept) do
        add_table(walk, values, nil, name)
    end
    local root_count = #walk.queue
    add_table(walk, data, nil, "the data of ")
    for number, values in ipairs(walk.queue) do
        local class = number > root_count and get_metatable(values)
        if class and not walk.names[class] then
            refuse(walk, values, "", "has a metatable that reel.save.know has not named")
        end
        for key, value in next, values do
            visit(walk, key, values, key)
            visit(walk, value, values, key)
        end
    end
    return walk
end

local function pack_value(walk, value)
    local kind = math.type(value) or type(value)
    if kind == "string" then
        return pack("<c1s4", "s", value)
    elseif kind == "integer" then
        return pack("<c1i8", "i", value)
    elseif kind == "float" then
        return pack("<c1d", "n", value)
    elseif kind == "boolean" then
        return value and "T" or "F"
    elseif walk.numbers[value] then
        return pack("<c1I4", kind == "table" and "t" or "e", walk.numbers[value])
    elseif walk.names[value] then
        return pack("<c1s4", "k", walk.names[value])
    end
    local vector = VECTORS[engine.type_name(value)]
    local packed = vector.tag
    for _, letter in ipairs(vector) do
        packed = packed .. pack("<d", value[letter])
    end
    return packed
end

-- Returns the bytes, and the entities that their numbers stand for.
function engine.pack_tables()
    local data = {}
    for _, entity in ipairs(save.entities()) do
        data[entity] = engine.raw_next(entity.data) ~= nil and entity.data or nil
    end
    local walk, tables, roots = walk_from_roots(data), {}, {}
    -- They come oldest first, and are made again in that order, so `pairs` keeps its order too.
    for values in pairs(walk.keys) do
        tables[#tables + 1] = values
        walk.numbers[values] = #tables
    end
    for _, entity in ipairs(save.entities()) do
        if walk.numbers[entity.data] and add_entity(walk, entity) then
            data[entity] = entity.data
        end
    end
    for name, values in pairs(kept) do
        roots[#roots + 1] = pack("<s4I4", name, walk.numbers[values])
    end
    local parts = { pack("<I4I4I4", #tables, walk.numbers[data], #roots), table.concat(roots) }
    for _, values in ipairs(tables) do
        local class = get_metatable(values)
        parts[#parts + 1] = pack_value(walk, walk.names[class] and class or false)
        for key, value in next, values do
            parts[#parts + 1] = pack_value(walk, key) .. pack_value(walk, value)
        end
        parts[#parts + 1] = "."
    end
    return table.concat(parts), walk.entities
end

local function take(reader, format)
    local value
    value, reader.at = unpack(format, reader.bytes, reader.at)
    return value
end

local READERS = {}

for tag, format in pairs { s = "<s4", i = "<i8", n = "<d" } do
    READERS[tag] = function(reader)
        return take(reader, format)
    end
end

for tag, list in pairs { t = "tables", e = "entities" } do
    READERS[tag] = function(reader)
        return reader[list][take(reader, "<I4")] or error("a number is out of range", 0)
    end
end

for _, vector in pairs(VECTORS) do
    READERS[vector.tag] = function(reader)
        local numbers = {}
        for i = 1, #vector do
            numbers[i] = take(reader, "<d")
        end
        return vector.make(table.unpack(numbers))
    end
end

function READERS.k(reader)
    local name = take(reader, "<s4")
    return known[name]
        or error(("it holds '%s', which reel.save.know has not named"):format(name), 0)
end

-- The end of a table gives nil.
local function read_value(reader)
    local tag = take(reader, "c1")
    if tag == "T" or tag == "F" then
        return tag == "T"
    elseif tag ~= "." then
        return (READERS[tag] or error("a value is of no known kind", 0))(reader)
    end
end

local function fill(reader, values)
    local class = read_value(reader)
    for key in engine.raw_next, values do
        rawset(values, key, nil)
    end
    local key = read_value(reader)
    while key ~= nil do
        rawset(values, key, read_value(reader))
        key = read_value(reader)
    end
    if type(class) == "table" then
        setmetatable(values, class)
    end
end

-- Returns the declared tables by name, with those that the game no longer declares.
local function read_tables(reader)
    local count, data_number, roots = take(reader, "<I4"), take(reader, "<I4"), {}
    assert(count <= #reader.bytes, "it counts more tables than it holds")
    for _ = 1, take(reader, "<I4") do
        local name = take(reader, "<s4")
        roots[name] = take(reader, "<I4")
        reader.tables[roots[name]] = kept[name] or reader.tables[roots[name]]
    end
    for number = 1, count do
        reader.tables[number] = reader.tables[number] or {}
    end
    for number = 1, count do
        fill(reader, reader.tables[number])
    end
    for entity, data in pairs(reader.tables[data_number]) do
        entity.data = data
    end
    for name, number in pairs(roots) do
        roots[name] = reader.tables[number]
    end
    return roots
end

-- What `finish_loading` needs, once the clock and the random numbers are back too.
local loading

function engine.unpack_tables(bytes, entities, version)
    local ok, roots =
        pcall(read_tables, { bytes = bytes, at = 1, tables = {}, entities = entities })
    if not ok then
        error("reel.save.load: the saved game cannot be read: " .. tostring(roots), 0)
    end
    loading = { roots = roots, version = version, time = reel.time() }
end

local function migrate(roots, version)
    local before = {}
    for name, values in pairs(kept) do
        -- A table that is new in this version is there to be filled.
        roots[name], before[name] = values, values
    end
    engine.notify("migrate", roots, version)
    for name, values in pairs(before) do
        if roots[name] ~= nil and roots[name] ~= values then
            local cause = "was replaced, but the game holds the old table: change its fields"
            error(("reel.migrate: tables%s %s"):format(describe_key(name), cause), 0)
        end
    end
end

function engine.finish_loading(name)
    local finished = loading
    loading = nil
    engine.shift_tasks(reel.time() - finished.time)
    if finished.version < save.version() then
        migrate(finished.roots, finished.version)
    end
    engine.notify("loaded", name)
end
