-- GUIs, as Lua sets their variables.

local engine = ...

---An open GUI.
---@class reel.gui
local Gui = engine.methods("reel_gui")

---Sets a variable to a number, a flag, text, a vector or a colour; or with a list of rows, fills
---the `listDef` of that `listName`. With only a table, it sets a variable for each key.
---@param name string|table<string, any>
---@param value? any
function Gui:set(name, value)
    local kind = type(value)
    if type(name) == "table" then
        for key, item in pairs(name) do
            self:set(key, item)
        end
    elseif kind == "number" then
        self:set_number(name, value)
    elseif kind == "boolean" then
        self:set_number(name, value and 1 or 0)
    elseif kind == "string" or kind == "nil" then
        self:set_text(name, value or "")
    elseif kind == "table" and type(value[1]) ~= "number" then
        self:set_list(name, value)
    elseif engine.type_name(value) == "color" then
        self:set_vector(name, { value.r, value.g, value.b, value.a })
    else
        self:set_vector(name, value)
    end
end
