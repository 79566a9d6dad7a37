-- A game's own files in the data syntax.

local engine = ...

---A name with its values, and perhaps a block.
---@class reel.data_entry
---@field name string As it is written.
---@field values (number|string)[] Words and text are both strings.
---@field entries? reel.data_entry[] Its block.
---@field line integer Where its name is.
---@field column integer Where its name is.
---@field places { line: integer, column: integer }[] Where each value is.

---The entries of a text in the data syntax; or nil and `file:line:column: cause`.
---@param text string
---@param file? string What errors call it.
---@return reel.data_entry[]? entries
---@return string? problem
function reel.parse_data(text, file)
    if type(text) ~= "string" or (file ~= nil and type(file) ~= "string") then
        error("reel.parse_data: expected a text, and perhaps the name of its file")
    end
    return engine.parse_data(text, file or "data")
end

---" (did you mean 'key'?)" with the key of `known` that is nearest to a misspelt name, or "".
---@param name string
---@param known table<string, any>
---@return string
function reel.suggest(name, known)
    if type(name) ~= "string" or type(known) ~= "table" then
        error("reel.suggest: expected a name and a table")
    end
    return engine.hint(name, known) or ""
end
