-- The lines of the listener. They also go to the terminal.

local host = require("host")

local MOST_LINES = 2000

local log = {
    ---@type { text: string, kind: string }[]
    lines = {},
}

---@param kind "command"|"output"|"note"|"problem"
---@param text string
function log.add(kind, text)
    if kind == "problem" or kind == "note" then
        warn(text)
    elseif kind == "output" or host.option("window") then
        print(text)
    end
    for line in text:gmatch("[^\n]+") do
        log.lines[#log.lines + 1] = { text = line, kind = kind }
        if #log.lines > MOST_LINES then
            table.remove(log.lines, 1)
        end
    end
    host.redraw()
end

return log
