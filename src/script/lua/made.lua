-- Finds the entities and tasks that each top-level statement makes, so that a reload can replace
-- them and not double them.

local engine = ...

local count_entities, find_all = reel.count, reel.find_all

local made = {}
engine.made = made

-- While a file runs, with any that it requires: all that existed or has been claimed.
local known, known_count

local function list_new()
    local new = {}
    if count_entities() ~= known_count then
        known_count = count_entities()
        for _, entity in ipairs(find_all()) do
            new[#new + 1] = not known[entity] and entity or nil
            known[entity] = true
        end
    end
    for _, task in ipairs(engine.state.tasks) do
        new[#new + 1] = not known[task] and task or nil
        known[task] = true
    end
    return new
end

-- What has been made since the last call, or nil.
function made.claim()
    local new = list_new()
    return new[1] and new or nil
end

-- Runs a file as `xpcall` does. After a failure, the third result is what nothing has claimed.
function made.watch(chunk, ...)
    local is_outermost = not known
    if is_outermost then
        known, known_count = {}, nil
        list_new()
    end
    local ok, result = xpcall(chunk, engine.describe_error, ...)
    local unclaimed = list_new()
    known = not is_outermost and known or nil
    return ok, result, unclaimed
end

function made.undo(things)
    for _, thing in ipairs(things) do
        if type(thing) == "table" then
            thing:cancel()
        elseif thing:exists() then
            thing:remove()
        end
    end
end
