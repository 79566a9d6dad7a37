-- Documents in the data syntax as trees that keep every character, so that an edit changes only the
-- lines that it is about. The engine's own parser reads them. Changes go through `history`.

local history = require("history")
local host = require("host")

---@class edit.value
---@field kind "number"|"word"|"text"
---@field text string

---Its text is `lead`, `head`, for a block `open`, its children, `tail` and "}", and then `trail`.
---@class edit.entry
---@field name string In lower case.
---@field values edit.value[]
---@field lead string From the end of the line before, with the comments above it.
---@field head string The name and the values.
---@field trail string The rest of its last line.
---@field open? string
---@field children edit.entry[] Empty unless it has a block.
---@field tail? string
---@field parent? edit.entry
---@field is_tidy? boolean Whether each child is known to start a line.
---@field [string] any What a mode keeps with it.

local INDENT = "    "
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

local syntax = {}

-- Splits what stands between two entries where the first one's line ends.
local function split_gap(gap)
    local at = 1
    while true do
        local found = gap:find("[\n/]", at)
        if not found then
            return "", gap
        elseif gap:sub(found, found + 1) == "/*" then
            at = select(2, gap:find("*/", found + 2, true)) + 1
        else
            local line_end = gap:find("\n", found, true) or #gap + 1
            return gap:sub(1, line_end - 1), gap:sub(line_end)
        end
    end
end

-- Offsets count from 0. `reader.done` is how much of the text has been given to entries.
local function unpack_block(reader, block, close)
    local function take_gap(up_to, previous)
        local gap = reader.text:sub(reader.done + 1, up_to)
        if not previous and not block.open then
            return "\n" .. gap
        end
        local rest, lead = split_gap(gap)
        local owner, key = previous or block, previous and "trail" or "open"
        owner[key] = owner[key] .. rest
        return lead
    end
    local count
    count, reader.at = string.unpack("I4", reader.packed, reader.at)
    for index = 1, count do
        local start, head_end, open_end, block_end, value_count, name, at =
            string.unpack("I4I4I4I4I4z", reader.packed, reader.at)
        local entry =
            { name = name:lower(), values = {}, children = {}, trail = "", parent = block }
        entry.lead = take_gap(start, block.children[index - 1])
        entry.head = reader.text:sub(start + 1, head_end)
        for number = 1, value_count do
            local value = {}
            value.kind, value.text, at = string.unpack("zz", reader.packed, at)
            entry.values[number] = value
        end
        reader.at, reader.done = at, head_end
        if block_end > 0 then
            entry.open, reader.done = reader.text:sub(head_end + 1, open_end), open_end
            unpack_block(reader, entry, block_end)
        end
        block.children[index] = entry
    end
    block.tail = take_gap(close, block.children[count])
    reader.done = close + 1
end

---The root, whose children are the document's entries.
---@param text string
---@param path string What errors call it.
---@return edit.entry
function syntax.parse(text, path)
    local reader = { packed = host.call("parse", path, text), done = 0 }
    reader.text, reader.at = string.unpack("z", reader.packed)
    local root = { name = "", head = "", lead = "", trail = "", values = {}, children = {} }
    unpack_block(reader, root, #reader.text)
    return root
end

local function gather(entry, parts)
    parts[#parts + 1] = entry.head
    if entry.tail then
        parts[#parts + 1] = entry.open
        for _, child in ipairs(entry.children) do
            parts[#parts + 1] = child.lead
            gather(child, parts)
            parts[#parts + 1] = child.trail
        end
        parts[#parts + 1] = entry.tail
        parts[#parts + 1] = entry.open and "}"
    end
    return parts
end

---An entry's text without what surrounds it.
---@param entry edit.entry
---@return string
function syntax.bare_text(entry)
    return table.concat(gather(entry, {}))
end

---An entry with its comments; or for a root, the document.
---@param entry edit.entry
---@return string
function syntax.text(entry)
    if entry.name == "" then
        return (syntax.bare_text(entry):gsub("^\n", ""))
    end
    return entry.lead .. syntax.bare_text(entry) .. entry.trail
end

---@param text any
---@return edit.value
function syntax.text_value(text)
    if type(text) ~= "string" or text:find("\0", 1, true) or not utf8.len(text) then
        error("text must be a string of UTF-8 with no zero in it", 0)
    end
    return { kind = "text", text = text }
end

---@param name string
---@param values edit.value[]
---@return string
function syntax.head(name, values)
    local parts = { name }
    for index, value in ipairs(values) do
        local is_quoted = value.kind == "text"
        parts[index + 1] = is_quoted and '"' .. value.text:gsub('["\\\n\r\t]', ESCAPES) .. '"'
            or value.text
    end
    return table.concat(parts, " ")
end

---An entry that is in no block yet.
---@param name string
---@param values edit.value[]
---@return edit.entry
function syntax.new(name, values)
    local head = syntax.head(name, values)
    return {
        name = name:lower(),
        values = values,
        head = head,
        lead = "\n",
        trail = "",
        children = {},
    }
end

---A copy that is in no block.
---@param entry edit.entry
---@return edit.entry
function syntax.copy(entry)
    local copy = { children = {} }
    for _, key in ipairs { "name", "values", "lead", "head", "trail", "open", "tail" } do
        copy[key] = entry[key]
    end
    for index, child in ipairs(entry.children) do
        copy.children[index] = syntax.copy(child)
        copy.children[index].parent = copy
    end
    return copy
end

---The child with this name; or the one with this number, among several.
---@param block edit.entry?
---@param name string
---@param number? integer
---@return edit.entry?
function syntax.find(block, name, number)
    name, number = name:lower(), number or 1
    for _, child in ipairs(block and block.children or {}) do
        number = number - (child.name == name and 1 or 0)
        if number == 0 then
            return child
        end
    end
end

---@param entry edit.entry
---@return integer
function syntax.index(entry)
    local siblings = entry.parent.children
    for index = #siblings, 1, -1 do
        if siblings[index] == entry then
            return index
        end
    end
    error("the entry is not in its block")
end

---How many blocks in braces it is inside.
---@param entry edit.entry
---@return integer
function syntax.depth(entry)
    return entry.parent and entry.parent.name ~= "" and syntax.depth(entry.parent) + 1 or 0
end

local function indent_inside(block)
    local first = block.children[1]
    local own = first and first.lead:match("^\n.-([ \t]*)$")
    if block.name == "" then
        return ""
    end
    return own or (block.lead:match("\n([ \t]*)$") or "") .. INDENT
end

local function on_own_line(gap, indent)
    if gap:sub(1, 1) == "\n" then
        return gap
    end
    local comments = gap:match("/%*.*%*/")
    return "\n" .. indent .. (comments and comments .. " " or "")
end

---Gives an entry a block if need be, and each child a line of its own, so that any can come or go.
---@param block edit.entry
function syntax.open_block(block)
    if block.is_tidy then
        return
    elseif not block.tail then
        history.set(block, "open", " {")
    end
    if block.parent and block.lead:sub(1, 1) ~= "\n" then
        syntax.open_block(block.parent)
    end
    local indent = indent_inside(block)
    for _, child in ipairs(block.children) do
        history.set(child, "lead", on_own_line(child.lead, indent))
    end
    history.set(block, "tail", on_own_line(block.tail or "", block.lead:match("\n([ \t]*)$") or ""))
    history.set(block, "is_tidy", true)
end

local function shift_lines(text, old, new)
    return (
        text:gsub("\n([^\n]*)()", function(line, after)
            local is_blank = line == "" and after <= #text
            local rest = line:sub(1, #old) == old and line:sub(#old + 1) or line
            return is_blank and "\n" or "\n" .. new .. rest
        end)
    )
end

local function shift(entry, old, new)
    for _, key in ipairs { "lead", "open", "tail" } do
        history.set(entry, key, entry[key] and shift_lines(entry[key], old, new))
    end
    for _, child in ipairs(entry.children) do
        shift(child, old, new)
    end
end

---Whether an entry is written on one line, with no comment inside it.
---@param entry edit.entry
---@return boolean
function syntax.is_one_line(entry)
    if (entry.open or ""):find("[\n/]") or (entry.tail or ""):find("[\n/]") then
        return false
    end
    for _, child in ipairs(entry.children) do
        if child.lead:find("[\n/]") or child.trail ~= "" or not syntax.is_one_line(child) then
            return false
        end
    end
    return entry.name ~= ""
end

local function join_on_one_line(block)
    for index, child in ipairs(block.children) do
        history.set(child, "lead", index == 1 and " " or "; ")
    end
    history.set(block, "tail", " ")
end

---Puts an entry into a block, and indents it to fit. A block on one line stays so if it can.
---@param block edit.entry
---@param index integer
---@param entry edit.entry
---@param is_spaced? boolean Whether a blank line comes before it.
function syntax.insert(block, index, entry, is_spaced)
    local is_bare = not entry.lead:find("/") and entry.trail == "" and syntax.is_one_line(entry)
    if block.tail and is_bare and not is_spaced and syntax.is_one_line(block) then
        history.insert(block.children, index, entry)
        history.set(entry, "parent", block)
        join_on_one_line(block)
        return
    end
    syntax.open_block(block)
    local lead = on_own_line(entry.lead, ""):gsub("^%s*\n", "\n")
    history.set(entry, "lead", is_spaced and "\n" .. lead or lead)
    local old, new = lead:match("\n([ \t]*)[^\n]*$"), indent_inside(block)
    if old ~= new then
        shift(entry, old, new)
    end
    history.insert(block.children, index, entry)
    history.set(entry, "parent", block)
end

---Takes an entry out, with the comment above it unless that also heads the entries after it.
---@param entry edit.entry
function syntax.remove(entry)
    local block, index = assert(entry.parent), syntax.index(entry)
    local stays_on_one_line = syntax.is_one_line(block)
    if not stays_on_one_line then
        syntax.open_block(block)
    end
    history.remove(block.children, index)
    history.set(entry, "parent", nil)
    local following = block.children[index]
    if stays_on_one_line then
        join_on_one_line(block)
    elseif following and following.name == entry.name and following.lead:find("^\n[ \t]*$") then
        history.set(following, "lead", entry.lead)
        history.set(entry, "lead", "\n" .. entry.lead:match("[ \t]*$"))
    end
end

---Replaces an entry's values. Its spelling and the column of its first value stay.
---@param entry edit.entry
---@param values edit.value[]
function syntax.set_values(entry, values)
    local name, gap = entry.head:match('^([^%s",/]+)([ \t]*)')
    local printed = syntax.head("", values)
    if printed ~= syntax.head("", entry.values) then
        gap = #values == 0 and "" or gap == "" and " " or gap
        history.set(entry, "head", name .. gap .. printed:sub(2))
        history.set(entry, "values", values)
    end
end

return syntax
