-- Values as the Lua that makes them again, on one line.

local host = require("host")

local literal = {}

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }
local VECTORS = { vec2 = true, vec3 = true, vec4 = true, quat = true, color = true }
local DEEPEST = 16

---The arguments that a command really gets: vectors become lists of short numbers, so that its
---echo does exactly what it did.
---@param value any
---@param depth? integer
---@return any
function literal.plain(value, depth)
    if VECTORS[host.type_name(value)] then
        local numbers = { value:unpack() }
        for index, number in ipairs(numbers) do
            numbers[index] = tonumber(("%.7g"):format(number)) or number
        end
        return numbers
    elseif type(value) ~= "table" or getmetatable(value) then
        return value
    elseif depth == DEEPEST then
        error("its tables are nested too deeply, or hold themselves", 0)
    end
    local copy = {}
    for key, item in pairs(value) do
        copy[key] = literal.plain(item, (depth or 0) + 1)
    end
    return copy
end

local function write_text(text)
    local unsafe = utf8.len(text) and '[%c"\\]' or '[%c"\\\128-\255]'
    local escaped = text:gsub(unsafe, function(character)
        return ESCAPES[character] or ("\\%03d"):format(character:byte())
    end)
    return '"' .. escaped .. '"'
end

local function write_number(number)
    if number ~= number or math.abs(number) == math.huge then
        return number ~= number and "0 / 0" or number > 0 and "math.huge" or "-math.huge"
    elseif math.type(number) == "integer" then
        return tostring(number)
    end
    local short = ("%.14g"):format(number)
    return tonumber(short) == number and short or ("%.17g"):format(number)
end

local function is_name(key)
    return type(key) == "string" and key:find("^[%a_][%w_]*$") and load("local " .. key) ~= nil
end

---A table whose metatable has `stand_in` is written as what that function gives.
---@param value any
---@return string
function literal.write(value)
    if type(value) == "string" then
        return write_text(value)
    elseif type(value) == "number" then
        return write_number(value)
    elseif type(value) ~= "table" then
        return tostring(value)
    elseif getmetatable(value) then
        local stand_in = getmetatable(value).stand_in
        return stand_in and literal.write(stand_in(value)) or tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        local label = is_name(key) and key or "[" .. literal.write(key) .. "]"
        local is_next = key == #parts + 1
        parts[#parts + 1] = (is_next and "" or label .. " = ") .. literal.write(item)
    end
    return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param name string
---@param arguments table Packed.
---@return string
function literal.call(name, arguments)
    local parts = {}
    for index = 1, arguments.n do
        parts[index] = literal.write(arguments[index])
    end
    local is_one_table = #parts == 1 and parts[1]:sub(1, 1) == "{"
    return (is_one_table and "edit.%s %s" or "edit.%s(%s)"):format(name, table.concat(parts, ", "))
end

return literal
