-- The window's events, in order.

local host = require("host")

---@class edit.event
---@field kind "move"|"press"|"release"|"wheel"|"key"|"blur"|"close"|"files"
---@field name? string A button ("left", "middle" or "right") or a key, such as "z".
---@field amount? number Notches of the wheel.
---@field offset? reel.vec2 How far the pointer moved.
---@field is_repeat? boolean
---@field is_taken? boolean Whether it was meant for a panel.

local input = {
    pointer = reel.vec2(-1, -1),
    ---Whether "shift", "ctrl" and "alt" are down.
    ---@type table<string, boolean>
    held = {},
}

local function translate(kind, first, second, is_taken)
    local device, name = first:match("^(%a+):(.*)")
    local modifier = device == "key" and name:match("^%a+_(%a+)$")
    local value = tonumber(second) or 0
    if kind == "pointer" then
        local pointer = reel.vec2(tonumber(first), value)
        local offset = pointer - input.pointer
        input.pointer = pointer
        return { kind = "move", offset = offset }
    elseif kind == "focus" then
        input.held = {}
        return value == 0 and { kind = "blur" } or nil
    elseif not device then
        return { kind = kind }
    elseif modifier == "shift" or modifier == "ctrl" or modifier == "alt" then
        input.held[modifier] = value ~= 0
    elseif device == "key" and value ~= 0 then
        return { kind = "key", name = name, is_repeat = kind == "repeat", is_taken = is_taken }
    elseif device == "mouse" and name == "wheel" then
        return { kind = "wheel", amount = value, is_taken = is_taken }
    elseif device == "mouse" and not name:find("^wheel") then
        return { kind = value ~= 0 and "press" or "release", name = name, is_taken = is_taken }
    end
end

---Calls `handle` with each event that has come. Of several moves in a row, it gets the last.
---@param handle fun(event: edit.event)
function input.each(handle)
    local move
    for kind, first, second, taken in host.call("events"):gmatch("(%S+) (%S+) (%S+) (%S+)\n") do
        if move and kind ~= "pointer" then
            handle(move)
            move = nil
        end
        local event = translate(kind, first, second, taken == "1")
        if event and event.kind == "move" then
            event.offset = event.offset + (move and move.offset or reel.vec2())
            move = event
        elseif event then
            handle(event)
        end
    end
    if move then
        handle(move)
    end
end

return input
