-- Phrases: text that is put into the player's language as it is drawn. Their form is described in
-- src/asset/words/phrase.h.

local function phrase(context, text, plural, count, values)
    if type(context) ~= "string" or type(text) ~= "string" or type(plural) ~= "string" then
        error("a phrase's text and context are strings")
    end
    if values ~= nil and type(values) ~= "table" then
        error('a phrase\'s values are a table, such as { name = "Ada" }')
    end
    local fields = { context, text, plural, count }
    for name, value in pairs(values or {}) do
        fields[#fields + 1] = tostring(name)
        fields[#fields + 1] = tostring(math.type(value) and math.tointeger(value) or value)
    end
    return "\2" .. table.concat(fields, "\31") .. "\3"
end

local function whole(count)
    return math.type(count) and math.tointeger(count) or error("a phrase's count is a whole number")
end

---Text that is drawn in the player's language. `{name}` in it shows that value.
---@param text string
---@param values? table
---@return string phrase
function reel.tr(text, values)
    return phrase("", text, "", "", values)
end

---A phrase with a context, which tells it from another with the same text.
---@param context string
---@param text string
---@param values? table
---@return string phrase
function reel.trc(context, text, values)
    return phrase(context, text, "", "", values)
end

---A phrase whose form depends on a count, which `{n}` shows.
---@param one string
---@param many string
---@param count integer
---@param values? table
---@return string phrase
function reel.trn(one, many, count, values)
    return phrase("", one, many, whole(count), values)
end

---A phrase with a context and a count.
---@param context string
---@param one string
---@param many string
---@param count integer
---@param values? table
---@return string phrase
function reel.trnc(context, one, many, count, values)
    return phrase(context, one, many, whole(count), values)
end
