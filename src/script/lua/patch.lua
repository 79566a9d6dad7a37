-- Changes to the whole heap, for reloading. Nothing here depends on the order of a table's keys.

local engine = ...

local debug, next = engine.debug, engine.raw_next

local patch = {}
engine.patch = patch

local HOLDS_VALUES = { table = true, ["function"] = true, thread = true }

-- Makes everything that the game can reach hold `values[old]` in place of `old`, and every function
-- use the variable of the getter `variables[id]` in place of the one with that id.
function patch.replace(values, variables)
    local seen, pending, count = { [values] = true, [variables] = true }, {}, 0

    local function visit(value)
        if HOLDS_VALUES[type(value)] and not seen[value] then
            seen[value] = true
            count = count + 1
            pending[count] = value
        end
        return values[value]
    end

    local walk = {}

    function walk.table(object)
        for key, value in next, object do
            visit(key)
            if visit(value) then
                rawset(object, key, values[value])
            end
        end
        local metatable = visit(debug.getmetatable(object))
        if metatable then
            debug.setmetatable(object, metatable)
        end
    end

    walk["function"] = function(object)
        for i = 1, debug.getinfo(object, "u").nups do
            local getter = variables[debug.upvalueid(object, i)]
            if getter then
                debug.upvaluejoin(object, i, getter, 1)
            end
            local _, value = debug.getupvalue(object, i)
            if visit(value) then
                debug.setupvalue(object, i, values[value])
            end
        end
    end

    function walk.thread(thread)
        local level = 0
        while thread ~= coroutine.running() and debug.getinfo(thread, level, "l") do
            visit(debug.getinfo(thread, level, "f").func)
            local index = 1
            local name, value = debug.getlocal(thread, level, index)
            while name do
                if not name:find("temporary%)") and visit(value) then
                    debug.setlocal(thread, level, index, values[value])
                end
                index = index + 1
                name, value = debug.getlocal(thread, level, index)
            end
            level = level + 1
        end
    end

    visit(_G)
    visit(engine.state)
    while count > 0 do
        local object = pending[count]
        count = count - 1
        walk[type(object)](object)
    end
end

-- Copies the tables in the list, and those up to `depth` steps below them.
function patch.save(roots, depth)
    local copies = {}
    for _ = 0, depth do
        local below = {}
        for _, object in next, roots do
            if type(object) == "table" and not copies[object] then
                local copy = {}
                for key, value in next, object do
                    copy[key] = value
                    below[#below + 1] = type(value) == "table" and value or nil
                end
                copies[object] = copy
            end
        end
        roots = below
    end
    return copies
end

-- Puts back what `save` copied.
function patch.restore(copies)
    for object, copy in next, copies do
        for key in next, object do
            rawset(object, key, nil)
        end
        for key, value in next, copy do
            rawset(object, key, value)
        end
    end
end
