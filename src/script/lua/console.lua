-- The console: lines that run among the game's own variables, and the names that could end one.

local engine = ...

local debug = engine.debug

local MOST_ITEMS, DEEPEST = 24, 2

-- The getter of each top-level local, by name. Those of main.lua hide those of other files.
local function visible_locals()
    local found = {}
    local function add(getters)
        for key, getter in pairs(getters or {}) do
            found[key:match("^%S+")] = getter
        end
    end
    for _, getters in pairs(engine.state.locals) do
        add(getters)
    end
    add(engine.state.locals["main.lua"])
    return found
end

local function environment(locals)
    return setmetatable({}, {
        __index = function(_, name)
            if locals[name] then
                return locals[name]()
            end
            return _G[name]
        end,
        __newindex = function(_, name, value)
            if locals[name] then
                debug.setupvalue(locals[name], 1, value)
            else
                _G[name] = value
            end
        end,
    })
end

local function show(value, depth)
    local metatable = debug.getmetatable(value)
    if type(value) == "string" then
        return (("%q"):format(value):gsub("\\\n", "\\n"))
    elseif type(value) ~= "table" or metatable and metatable.__tostring then
        return tostring(value)
    elseif depth == DEEPEST then
        return next(value) == nil and "{}" or "{...}"
    end
    local parts = {}
    for key, item in next, value do
        if #parts == MOST_ITEMS then
            parts[#parts + 1] = "..."
            break
        end
        local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
        local label = is_name and key or "[" .. show(key, DEEPEST) .. "]"
        parts[#parts + 1] = (key == #parts + 1 and "" or label .. " = ") .. show(item, depth + 1)
    end
    return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

function engine.command(line)
    local scope = environment(visible_locals())
    local chunk, problem = load("return " .. line, "=console", "t", scope)
    if not chunk then
        chunk, problem = load(line, "=console", "t", scope)
    end
    local results = table.pack(pcall(chunk or error(problem, 0)))
    if not results[1] then
        error(results[2], 0)
    end
    for i = 2, results.n do
        results[i] = show(results[i], 0)
    end
    if results.n > 1 then
        print(table.concat(results, ", ", 2))
    end
end

-- The tables whose keys are a value's members: its own, and those behind its metatables.
local function member_tables(value)
    local tables = {}
    while value ~= nil and #tables < 8 do
        tables[#tables + 1] = type(value) == "table" and value or {}
        local metatable = debug.getmetatable(value)
        local index = metatable and metatable.__index
        if type(index) == "function" and type(value) == "userdata" then
            index = select(2, debug.getupvalue(index, 1))
        end
        value = type(index) == "table" and index or nil
    end
    return tables
end

-- Prints each name that starts like the last word of the line.
function engine.complete(line)
    local locals = visible_locals()
    local owner, start = line:match("([%a_][%w_.%[%]]*)[.:]([%w_]*)$")
    local tables = { locals, _G }
    if owner then
        local chunk = load("return " .. owner, "=console", "t", environment(locals))
        tables = chunk and member_tables(chunk()) or {}
    else
        start = line:match("[%w_]*$")
    end
    local names = {}
    for _, members in ipairs(tables) do
        for name in next, members do
            if
                type(name) == "string"
                and name:sub(1, #start) == start
                and name:find("^[%a_][%w_]*$")
            then
                names[name] = true
            end
        end
    end
    for name in pairs(names) do
        print(name)
    end
end

---Calls a function inside a zone of the profiler, and returns its results.
---@param name string
---@param work function
---@return any ...
function reel.zone(name, work, ...)
    reel.zone_begin(name)
    local results = table.pack(work(...))
    reel.zone_end()
    return table.unpack(results, 1, results.n)
end
