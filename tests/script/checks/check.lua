-- Assertions that name the caller's line.
local check = {}

function check.equal(actual, expected)
    if actual ~= expected then
        error(("expected %s, got %s"):format(expected, actual), 2)
    end
end

function check.near(actual, expected)
    local gap = type(actual) == "number" and actual - expected or actual:distance(expected)
    if math.abs(gap) > 1e-5 or gap ~= gap then
        error(("%s is off by %s"):format(actual, gap), 2)
    end
end

function check.fails(part, action, ...)
    local ok, message = pcall(action, ...)
    if ok or not message:find(part, 1, true) then
        error(("expected an error with '%s', got %s"):format(part, ok and "none" or message), 2)
    end
end

-- Runs a line of Lua, in which the names of `values` are in scope, and expects an error.
function check.refuses(code, part, values)
    check.fails(
        part,
        assert(load(code, "=line", "t", setmetatable(values or {}, { __index = _G })))
    )
end

return check
