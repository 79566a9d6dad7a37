-- A stack of blocks with a star on top: knock it down.

local parts = require("parts")

local ROWS = 6
local BLOCK = 0.7
local COLORS = { parts.RED, parts.PAINT, parts.BLUE }

return function(x, z)
    for row = 0, ROWS - 1 do
        for column = 1, ROWS - row do
            local across = (column - (ROWS - row + 1) / 2) * (BLOCK + 0.06)
            local position = { x + across, (row + 0.5) * BLOCK, z }
            parts.shape("box", position, BLOCK, COLORS[row % #COLORS + 1], { mass = 6 })
        end
    end
    parts.star({ x, ROWS * BLOCK + 0.53, z }, "Knock the star down", 2)
end
