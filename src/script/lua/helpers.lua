-- Small helpers for numbers and vectors.

local engine = ...

---`value`, kept between `low` and `high`.
---@param value number
---@param low number
---@param high number
---@return number
function reel.clamp(value, low, high)
    return value < low and low or value > high and high or value
end

---`from` at 0, `to` at 1, and the shortest way between them; for numbers, vectors, rotations and
---colours.
---@generic T
---@param from T
---@param to any
---@param amount number
---@return T
function reel.lerp(from, to, amount)
    if type(from) == "number" then
        return from + (to - from) * amount
    end
    return from:lerp(to, amount)
end

---`value`, moved towards `goal` by no more than `step`; for numbers and vectors.
---@generic T
---@param value T
---@param goal any
---@param step number
---@return T
function reel.approach(value, goal, step)
    if type(value) == "number" then
        return reel.clamp(goal, value - step, value + step)
    end
    return value + (goal - value):limited(step)
end

local CALLBACKS = {
    load = true,
    tick = true,
    draw = true,
    demo = true,
    enter_level = true,
    receive = true,
    migrate = true,
    loaded = true,
}

-- Reading a name that is nearly one of a table's is an error, where nil would only say "nil".
local function catch_misspellings(functions, label)
    local function on_missing(_, name)
        local hint = type(name) == "string" and not CALLBACKS[name] and engine.hint(name, functions)
        if hint then
            error(("there is no %s.%s%s"):format(label, name, hint))
        end
    end
    return setmetatable(functions, { __index = on_missing })
end

-- A misspelt callback would silently never run.
local function on_new_name(_, name, value)
    if type(value) == "function" and type(name) == "string" and not CALLBACKS[name] then
        local hint, distance = engine.hint(name == "update" and "tick" or name, CALLBACKS)
        if hint and distance <= 1 then
            error(("the engine never calls reel.%s%s"):format(name, hint))
        end
    end
    rawset(reel, name, value)
end

for name, value in pairs(reel) do
    if type(value) == "table" then
        catch_misspellings(value, "reel." .. name)
    end
end
getmetatable(catch_misspellings(reel, "reel")).__newindex = on_new_name

-- Calls one of the game's callbacks, if it has it.
function engine.notify(name, ...)
    local callback = rawget(reel, name)
    if type(callback) == "function" then
        callback(...)
    elseif callback then
        local cause = ("reel.%s must be a function, not a %s"):format(name, type(callback))
        error(engine.entry .. ": " .. cause, 0)
    end
end
