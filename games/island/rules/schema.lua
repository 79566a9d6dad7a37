-- Reads data files by a description of their fields. A mistake is raised as
-- "file:line:column: cause".

---@class Field
---@field check? fun(value: number|string): any, string? The value; or nil and what is wrong.
---@field default? any
---@field required? boolean
---@field parts? Field[] For an entry with several values.
---@field fields? table<string, Field> For an entry with a block.
---@field example? string Of an entry with several values.
---@field is_number? boolean
---@field named? boolean Whether a name comes before the block.
---@field repeats? boolean

local VERSION, MOST_LISTED = 1, 30
local FLAGS = { ["true"] = true, on = true, yes = true, ["1"] = true }
for _, word in ipairs { "false", "off", "no", "0" } do
    FLAGS[word] = false
end

local schema = {}

---@param place { file: string, line: integer, column: integer }
---@param cause string
function schema.fail(place, cause)
    error(("%s:%d:%d: %s"):format(place.file, place.line, place.column, cause), 0)
end

local function place_of(file, token)
    return { file = file, line = token.line, column = token.column }
end

---@param low number
---@param high number
---@param default? number
---@param is_whole? boolean
---@return Field
function schema.number(low, high, default, is_whole)
    local function check(value)
        if type(value) ~= "number" or (is_whole and math.type(value) ~= "integer") then
            return nil, ("must be a %snumber, not '%s'"):format(is_whole and "whole " or "", value)
        elseif value < low or value > high then
            return nil, ("must be from %s to %s, not %s"):format(low, high, value)
        end
        return value
    end
    return { check = check, default = default, is_number = true }
end

---@param low integer
---@param high integer
---@param default? integer
---@return Field
function schema.whole(low, high, default)
    return schema.number(low, high, default, true)
end

---A whole number, for which on and off stand as 1 and 0.
---@param high integer
---@return Field
function schema.level(high)
    local check_number = schema.whole(0, high).check --[[@as function]]
    local function check(value)
        local flag = FLAGS[tostring(value):lower()]
        return check_number(flag == nil and value or flag and 1 or 0)
    end
    return { check = check }
end

---@param default? string
---@return Field
function schema.text(default)
    return { check = tostring, default = default }
end

---@param default boolean
---@return Field
function schema.flag(default)
    local function check(value)
        return FLAGS[tostring(value):lower()], ("must be true or false, not '%s'"):format(value)
    end
    return { check = check, default = default }
end

---@return Field
function schema.color()
    local function check(value)
        local is_color = type(value) == "string" and pcall(reel.color, value)
        return is_color and value or nil, "must be a colour such as #ff8800 or orange"
    end
    return { check = check }
end

local function list_of(names)
    local list = {}
    for name in pairs(names) do
        list[#list + 1] = name
    end
    table.sort(list)
    local more = #list > MOST_LISTED and "..." or ""
    return table.concat(list, ", ", 1, math.min(#list, MOST_LISTED)) .. more
end

---A name among the keys of a table, or the items of a list of strings.
---@param known table
---@param default? string
---@return Field
function schema.choice(known, default)
    local names = {}
    for key, value in pairs(known) do
        if type(key) == "string" or type(value) == "string" then
            names[type(key) == "string" and key or value] = true
        end
    end
    local function check(value)
        local name = tostring(value):lower()
        if names[name] then
            return name
        end
        local hint = reel.suggest(name, names)
        hint = hint ~= "" and hint or (" (choose from %s)"):format(list_of(names))
        return nil, ("cannot be '%s'%s"):format(value, hint)
    end
    return { check = check, default = default }
end

---@param field Field
---@return Field
function schema.required(field)
    field.required = true
    return field
end

---An entry with several values, which may repeat. It gives a list of lists.
---@param example string Its values, for a message.
---@param ... Field
---@return Field
function schema.rows(example, ...)
    return { example = example, parts = { ... }, repeats = true }
end

---Blocks. They give a list of records, which are also there by name if they have one.
---@param fields table<string, Field>
---@param named boolean
---@return Field
function schema.blocks(fields, named)
    return { fields = fields, named = named, repeats = true }
end

local function advice_on_count(entry, parts, example)
    if example then
        return ("; write it as: %s %s"):format(entry.name, example)
    elseif #parts ~= 1 or #entry.values == 0 then
        return ""
    elseif parts[1].is_number then
        return "; write a number as 15000 or 0.7"
    end
    return parts[1].check == tostring and "; put text in quotes" or ""
end

local function read_values(file, entry, parts, example)
    if #entry.values ~= #parts then
        local cause = ("%s takes %d value%s, not %d"):format(
            entry.name,
            #parts,
            #parts == 1 and "" or "s",
            #entry.values
        )
        schema.fail(place_of(file, entry), cause .. advice_on_count(entry, parts, example))
    end
    local values = { place = place_of(file, entry) }
    for index, part in ipairs(parts) do
        local value, cause = part.check(entry.values[index])
        if value == nil then
            schema.fail(place_of(file, entry.places[index]), entry.name .. " " .. cause)
        end
        values[index] = value
    end
    return values
end

local read_record

local function read_block(file, entry, field, list)
    local place = place_of(file, entry)
    local example = field.named and "my_name { ... }" or "{ ... }"
    local name = read_values(file, entry, { field.named and schema.text() or nil }, example)[1]
    name = name and name:lower()
    if not entry.entries then
        schema.fail(place, entry.name .. " needs a block in braces")
    elseif name and list[name] then
        local cause = "%s %s is already on line %d"
        schema.fail(place, cause:format(entry.name, name, list[name].place.line))
    end
    local record = read_record(file, entry.entries, field.fields, place)
    record.name, list[#list + 1] = name, record
    if name then
        list[name] = record
    end
end

function read_record(file, entries, fields, place)
    local record, lines = { place = place }, {}
    for name, field in pairs(fields) do
        record[name] = field.repeats and {} or field.default
    end
    for _, entry in ipairs(entries) do
        local name, here = entry.name:lower(), place_of(file, entry)
        local field = fields[name]
        if not field then
            schema.fail(
                here,
                ("unknown name '%s'%s"):format(entry.name, reel.suggest(name, fields))
            )
        elseif field.fields then
            read_block(file, entry, field, record[name])
        elseif entry.entries then
            schema.fail(here, name .. " takes no block")
        elseif field.repeats then
            table.insert(record[name], read_values(file, entry, field.parts, field.example))
        elseif lines[name] then
            schema.fail(here, ("%s was already set on line %d"):format(name, lines[name]))
        else
            record[name] = read_values(file, entry, { field })[1]
        end
        lines[name] = entry.line
    end
    for name, field in pairs(fields) do
        if field.required and not lines[name] then
            schema.fail(place, name .. " is missing")
        end
    end
    return record
end

local function check_version(value)
    return value == VERSION or nil, ("is %s, and this game reads %d"):format(value, VERSION)
end

---@param file string
---@param text string
---@param fields table<string, Field>
---@return table record
function schema.read(file, text, fields)
    local entries, problem = reel.parse_data(text, file)
    if not entries then
        error(problem, 0)
    end
    fields.version = { check = check_version }
    return read_record(file, entries, fields, { file = file, line = 1, column = 1 })
end

return schema
