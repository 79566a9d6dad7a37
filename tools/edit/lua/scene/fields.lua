-- The fields that a scene can set, from the engine's own descriptions, and their values as Lua's.

local commands = require("commands")
local host = require("host")
local literal = require("literal")
local syntax = require("syntax")

---@class edit.field
---@field name string
---@field type "flag"|"whole"|"number"|"vec2"|"vec3"|"vec4"|"color"|"text"|"choice"|"block"|"any"
---@field doc string
---@field rank? number Where it goes among the entries of its block.
---@field unit? string
---@field low? number
---@field high? number
---@field default? any
---@field choices? string[]
---@field is_list? boolean
---@field is_own? boolean Whether scenes add it to what the engine's def has.
---@field items? table<integer|string, edit.field> A block's fields, in order and by name.

-- What is read stays small enough to calculate with in single precision.
local LARGEST = 1e12
local LENGTHS = { vec2 = 2, vec3 = 3, vec4 = 4 }
local FLAGS = { ["true"] = true, on = true, yes = true, ["1"] = true }

local fields = {}

local function read_numbers(entry, unit)
    local numbers, factor = {}, 1
    for _, value in ipairs(entry.values) do
        local digits, suffix = value.text, ""
        if value.kind ~= "number" then
            digits, suffix = value.text:match("^([%d.+-]*)(.*)$")
        end
        numbers[#numbers + 1] = tonumber(digits)
        factor = suffix ~= "" and unit and tonumber((host.try("factor", suffix, unit))) or factor
    end
    for index, number in ipairs(numbers) do
        numbers[index] = reel.clamp(number * factor, -LARGEST, LARGEST)
    end
    return numbers
end

local function read_any(entry)
    local items = {}
    for index, value in ipairs(entry.values) do
        local is_flag = value.kind == "word" and (value.text == "true" or value.text == "false")
        items[index] = value.kind == "number" and tonumber(value.text) or value.text
        if is_flag then
            items[index] = value.text == "true"
        end
    end
    if #items == 1 then
        return items[1]
    end
    return #items > 0 and items or ""
end

---The field of a block that has this name. A block with no description takes any.
---@param block edit.field
---@param name string
---@return edit.field?
function fields.member(block, name)
    if block.items then
        return block.items[name:lower()]
    end
    return { name = name, type = "any", doc = "", is_own = true }
end

local function read_block(entry, field)
    local block = {}
    for _, child in ipairs(entry.children) do
        local member = fields.member(field, child.name)
        if member and member.type == "block" and member.is_list then
            block[child.name] = block[child.name] or {}
            table.insert(block[child.name], read_block(child, member))
        elseif member then
            block[child.name] = fields.read(child, member)
        end
    end
    return block
end

---What an entry says. Vectors and colours are lists of numbers; nonsense gives the default.
---@param entry edit.entry
---@param field edit.field
---@return any
function fields.read(entry, field)
    local first = entry.values[1] and entry.values[1].text
    if field.type == "block" then
        return read_block(entry, field)
    elseif field.type == "any" or field.is_list then
        return read_any(entry)
    elseif field.type == "flag" then
        return FLAGS[(first or ""):lower()] or false
    elseif field.type == "text" or field.type == "choice" then
        return first and field.type == "choice" and first:lower() or first or ""
    elseif field.type == "color" and (first or ""):find("^#") then
        local is_color, color = pcall(reel.color, first)
        return is_color and { color:unpack() } or field.default
    end
    local numbers = read_numbers(entry, field.unit)
    if field.type == "color" then
        return (#numbers == 3 or #numbers == 4) and numbers or field.default
    elseif LENGTHS[field.type] then
        return #numbers == LENGTHS[field.type] and numbers or field.default
    end
    return numbers[1] or field.default
end

local function number_value(number, what)
    commands.expect(number, "number", what)
    local text = math.type(number) == "integer" and tostring(number) or ("%.12g"):format(number)
    return { kind = "number", text = number == 0 and "0" or text }
end

-- As `#rrggbb` if that is exact.
local function color_values(value, what)
    local is_color, color = pcall(reel.color, value)
    if not is_color then
        error(("%s must be a colour, not %s"):format(what, literal.write(value)), 0)
    end
    local numbers, hex, is_exact = {}, "#", true
    for index, channel in ipairs(literal.plain(color)) do
        local byte = math.floor(channel * 255 + 0.5)
        local is_byte = byte >= 0 and byte <= 255 and math.abs(byte - channel * 255) < 0.001
        if index < 4 or channel ~= 1 then
            numbers[index] = number_value(channel, what)
            is_exact = is_exact and is_byte
            hex = hex .. ("%02x"):format(is_byte and byte or 0)
        end
    end
    return is_exact and { { kind = "word", text = hex } } or numbers
end

local function item_value(item, field)
    if type(item) == "boolean" then
        return { kind = "word", text = tostring(item) }
    elseif type(item) == "string" and field.type == "choice" and item:find("^[%a_][%w_]*$") then
        return { kind = "word", text = item }
    elseif type(item) == "string" then
        return syntax.text_value(item)
    end
    return number_value(item, field.name)
end

---The values of an entry that says `value`.
---@param value any
---@param field edit.field Not a block.
---@return edit.value[]
function fields.values(value, field)
    local length = not field.is_list and LENGTHS[field.type]
    if field.type == "color" and not field.is_list then
        return color_values(value, field.name)
    elseif length then
        local is_vector, vector = pcall(reel[field.type], value)
        if not is_vector then
            error(
                ("%s must be %d numbers, not %s"):format(field.name, length, literal.write(value)),
                0
            )
        end
        value = type(value) == "table" and #value == length and value or literal.plain(vector)
    elseif field.type == "text" and not field.is_list then
        return { syntax.text_value(commands.expect(value, "string", field.name)) }
    end
    local values = {}
    for _, item in ipairs(type(value) == "table" and value or { value }) do
        for _, part in ipairs(type(item) == "table" and item or { item }) do
            values[#values + 1] = item_value(part, field)
        end
    end
    return values
end

local function describe(entry)
    local function text_of(name)
        local found = syntax.find(entry, name)
        return found and found.values[1] and found.values[1].text
    end
    local field = { name = entry.name, type = text_of("type") or "block", choices = {} }
    field.doc, field.unit, field.is_list =
        text_of("doc"), text_of("unit"), text_of("is_list") ~= nil
    local range, default = syntax.find(entry, "range"), syntax.find(entry, "default")
    field.low, field.high = table.unpack(range and read_numbers(range) or {})
    field.default = default and fields.read(default, field)
    for index, choice in ipairs(syntax.find(entry, "choices").values) do
        field.choices[index] = choice.text
    end
    return field
end

local function add_member(block, field, rank)
    field.rank = rank
    block.items[#block.items + 1], block.items[field.name] = field, field
end

local function describe_members(block, entry)
    block.items = {}
    for rank, child in ipairs(entry.children) do
        local field = describe(child)
        if field.type == "block" then
            describe_members(field, syntax.find(child, "fields"))
        end
        add_member(block, field, rank)
    end
    return block
end

---The blocks at the top of a scene: the sun, the sky and so on.
---@type edit.field
fields.scene = { name = "scene", type = "block", doc = "", items = {} }

for rank, entry in ipairs(syntax.parse(host.call("fields"), "the fields").children) do
    local block = describe_members({ name = entry.name, type = "block", doc = "" }, entry)
    if entry.name == "entity" then
        ---@type edit.field
        fields.entity = block
    else
        add_member(fields.scene, block, rank)
    end
end

local function add_own(name, kind, default, rank, doc)
    local field = { name = name, type = kind, default = default, doc = doc, is_own = true }
    add_member(fields.entity, field, rank)
end

add_own("prefab", "text", "", 0, "The scene that it is an instance of.")
add_own(
    "degrees",
    "vec3",
    { 0, 0, 0 },
    fields.entity.items.rotation.rank,
    "Its turns about X, Y, Z."
)
add_own("properties", "block", nil, #fields.entity.items, "The game's own values.")

return fields
