-- A small window that asks for a command's arguments.

local host = require("host")

local ui = reel.ui

local WIDTH = 400

local form = {}

local open

---Each field is a name and a first value, whose type picks the widget. `accept` gets the values by
---name, and returns whether the form is done with.
---@param title string
---@param fields table[]
---@param accept fun(values: table): boolean
function form.open(title, fields, accept)
    open = { title = title, fields = fields, accept = accept, values = {}, wants_focus = true }
    for _, field in ipairs(fields) do
        open.values[field[1]] = field[2]
    end
    host.redraw()
end

---@return boolean was_open
function form.close()
    local was_open = open ~= nil
    open = nil
    return was_open
end

local function edit_value(label, value)
    if type(value) == "string" then
        local wants_focus = open.wants_focus
        value = ui.text(label, value, { keeps_focus = wants_focus })
        open.wants_focus = wants_focus and not ui.last().focused
        return value
    elseif type(value) == "table" then
        local edited = ui.vec3(label, value)
        return ui.last().changed and edited or value
    elseif type(value) == "userdata" then
        return ui.vec3(label, value)
    end
    return (ui.inspect(label, value))
end

function form.draw()
    local place = { (reel.draw_size().x - WIDTH) / 2, 110 }
    if not open or not ui.window(open.title, { position = place, width = WIDTH }) then
        return
    end
    local shown, is_accepted = open, false
    for _, field in ipairs(shown.fields) do
        local name = field[1]
        shown.values[name] = edit_value((name:gsub("_", " ")), shown.values[name])
        is_accepted = is_accepted or (ui.last().submitted and type(field[2]) == "string")
        ui.tip(field.doc or "")
    end
    ui.row { 0, 0 }
    local is_cancelled = ui.button("Cancel")
    is_accepted = ui.button("OK") or is_accepted
    ui.pop()
    ui.pop()
    if (is_cancelled or is_accepted and shown.accept(shown.values)) and open == shown then
        open = nil
    end
end

return form
